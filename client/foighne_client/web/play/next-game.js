// The dialog of choices for the next game. Each is a setting, so it is remembered at once.

import { choice, toggle } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { changeSettings, LEVELS, settings } from "../shell/settings.js";
import { t } from "../shell/text.js";

/** @import { Draw } from "../generated/wire" */

function drawChoice() {
  const detail = h("small", {}, t(`play.next${settings.draw}`));
  /** @type {[Draw, string][]} */
  const modes = [
    [1, t("shell.draw1")],
    [3, t("shell.draw3")],
  ];
  const radios = choice(t("play.draw"), modes, settings.draw, (draw) => {
    changeSettings({ draw });
    detail.textContent = t(`play.next${draw}`);
  });
  return h("div", { class: "next-choice" }, radios, detail);
}

/** Every graded deal is winnable, so a level turns that switch on, and turning it off clears the level. */
function dealChoices() {
  const options = /** @type {const} */ (["any", ...LEVELS]);
  /** @param {{winnable: boolean, level: (typeof options)[number]}} changes */
  const change = (changes) => {
    changeSettings(changes);
    winnable.querySelectorAll("input")[0].checked = changes.winnable;
    levels.querySelectorAll("input")[options.indexOf(changes.level)].checked = true;
  };
  const winnable = toggle(
    t("play.winnable"),
    settings.winnable,
    (on) => change({ winnable: on, level: "any" }),
    t("play.winnable.detail"),
  );
  const levels = choice(
    t("level.name"),
    options.map((level) => /** @type {[typeof level, string]} */ ([level, t(`level.${level}`)])),
    settings.winnable ? settings.level : "any",
    (level) => change({ winnable: settings.winnable || level !== "any", level }),
  );
  const label = h("span", { "aria-hidden": true }, t("level.name"));
  const detail = h("small", {}, t("level.detail"));
  return [winnable, h("div", { class: "next-choice" }, label, levels, detail)];
}

/** @param {() => unknown} deal */
export function openNextGame(deal) {
  // A second press while this part was loading must not open a second dialog.
  if (document.querySelector("dialog.next-choices")) return;
  openDialog({
    title: t("play.next"),
    kind: "next-choices",
    body: [drawChoice(), dealChoices()],
    actions: [{ label: t("menu.done") }, { label: t("play.dealNow"), kind: "primary", run: deal }],
  });
}
