// The dialog of choices for the next game. Each is a setting, so it is remembered at once.

import { choice, toggle } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { changeSettings, LEVELS, onSettings, settings } from "../shell/settings.js";
import { t } from "../shell/text.js";

/** @import { Draw } from "../generated/wire" */

function drawChoice() {
  const detail = h("small");
  /** @type {[Draw, string][]} */
  const modes = [
    [1, t("shell.draw1")],
    [3, t("shell.draw3")],
  ];
  const radios = choice(t("play.draw"), modes, settings.draw, (draw) => changeSettings({ draw }));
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
  };
  const winnable = toggle(
    t("play.winnable"),
    settings.winnable,
    (on) => changeSettings({ winnable: on, level: "any" }),
    t("play.winnable.detail"),
  );
  const levels = choice(
    t("level.name"),
    options.map((level) => /** @type {[typeof level, string]} */ ([level, t(`level.${level}`)])),
    chosenLevel(),
    (level) => changeSettings({ winnable: settings.winnable || level !== "any", level }),
  );
  const label = h("span", { class: "setting", "aria-hidden": true }, t("level.name"));
  const detail = h("small", {}, t("level.detail"));
  return { element: [winnable, h("div", { class: "next-choice" }, label, levels, detail)], update };
}

/** @param {() => unknown} deal */
export function openNextGame(deal) {
  // A second press while this part was loading must not open a second dialog.
  if (document.querySelector("dialog.next-choices")) return;
  const parts = [drawChoice(), dealChoices()];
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
