// The dialog of choices for the next game. Each is a setting, so it is remembered at once.

import { choice, toggle } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { changeSettings, settings } from "../shell/settings.js";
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

function winnableChoice() {
  return toggle(
    t("play.winnable"),
    settings.winnable,
    (winnable) => changeSettings({ winnable }),
    t("play.winnable.detail"),
  );
}

/** @param {() => unknown} deal */
export function openNextGame(deal) {
  // A second press while this part was loading must not open a second dialog.
  if (document.querySelector("dialog.next-choices")) return;
  openDialog({
    title: t("play.next"),
    kind: "next-choices",
    body: [drawChoice(), winnableChoice()],
    actions: [{ label: t("menu.done") }, { label: t("play.dealNow"), kind: "primary", run: deal }],
  });
}
