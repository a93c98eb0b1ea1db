// The dialog of choices for the next game. Each is a setting, so it is remembered at once.

import { client } from "../games/client.js";
import { api } from "../net/api.js";
import { choice, toggle } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { refusalText } from "../shell/refusals.js";
import { changeSettings, LEVELS, onSettings, settings, VARIANTS } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { showBalance } from "./counters.js";
import { chooseDraw } from "./draw-choice.js";

function drawChoice() {
  const detail = h("small");
  const radios = chooseDraw(settings.draw, (draw) => changeSettings({ draw }));
  const update = () => {
    radios.querySelectorAll("input")[settings.draw === 1 ? 0 : 1].checked = true;
    detail.textContent = t(`play.next${settings.draw}`);
  };
  return { element: h("div", { class: "next-choice" }, radios, detail), update };
}

/** Every graded deal is winnable, so a level turns that switch on, and turning it off clears the level. */
function dealChoices() {
  const options = /** @type {const} */ (["any", ...LEVELS]);
  const chosenLevel = () => (settings.winnable ? settings.level : "any");
  const update = () => {
    winnable.querySelectorAll("input")[0].checked = settings.winnable;
    levels.querySelectorAll("input")[options.indexOf(chosenLevel())].checked = true;
    const without = settings.variant === "standard" ? "level.none" : "level.houseRules";
    detail.textContent = t(settings.winnable ? "level.detail" : without);
  };
  const winnable = toggle(
    t("play.winnable"),
    settings.winnable,
    (on) => changeSettings({ winnable: on, level: "any", variant: "standard" }),
    t("play.winnable.detail"),
  );
  const levels = choice(
    t("level.name"),
    options.map((level) => /** @type {[typeof level, string]} */ ([level, t(`level.${level}`)])),
    chosenLevel(),
    (level) =>
      changeSettings(level === "any" ? { level } : { winnable: true, level, variant: "standard" }),
  );
  const label = h("span", { class: "setting", "aria-hidden": true }, t("level.name"));
  const detail = h("small");
  return {
    element: [winnable, h("div", { class: "next-choice levels" }, label, levels, detail)],
    update,
  };
}

/** No deal is proved winnable with limited passes, so house rules turn that choice off. */
function rulesChoice() {
  const radios = choice(
    t("game.rules"),
    VARIANTS.map(
      (name) => /** @type {[typeof name, string]} */ ([name, t(`play.variant.${name}`)]),
    ),
    settings.variant,
    (variant) => changeSettings({ variant, winnable: settings.winnable && variant === "standard" }),
  );
  const label = h("span", { class: "setting", "aria-hidden": true }, t("game.rules"));
  const detail = h("small");
  const balance = h("span", { role: "status" });
  const show = (/** @type {number=} */ amount) => {
    balance.textContent = `${t("play.balance")}: ${amount ?? "–"}`;
  };
  async function reset() {
    try {
      await api("DELETE", "/me/vegas-balance");
      show(0);
      showBalance(0);
    } catch (error) {
      balance.textContent = refusalText(error);
    }
  }
  client.stats().then((stats) => show(stats?.vegas_balance));
  const vegas = h(
    "p",
    { class: "balance" },
    balance,
    h("button", { onclick: reset }, t("game.rules.reset")),
  );
  const update = () => {
    radios.querySelectorAll("input")[VARIANTS.indexOf(settings.variant)].checked = true;
    detail.textContent = t(`game.rules.${settings.variant}`);
    vegas.hidden = settings.variant !== "vegas";
  };
  return {
    element: h("div", { class: "next-choice rules" }, label, radios, detail, vegas),
    update,
  };
}

/** @param {() => unknown} deal */
export function openNextGame(deal) {
  // A second press while this part was loading must not open a second dialog.
  if (document.querySelector("dialog.next-choices")) return;
  const parts = [drawChoice(), dealChoices(), rulesChoice()];
  const update = () => {
    for (const part of parts) part.update();
  };
  update();
  const { closed } = openDialog({
    title: t("play.next"),
    kind: "next-choices",
    body: parts.map((part) => part.element),
    actions: [{ label: t("menu.done") }, { label: t("play.dealNow"), kind: "primary", run: deal }],
  });
  // The controls follow the settings, which another tab can change too.
  closed.then(onSettings(update));
}
