// The New game button and its options. Changing an option never affects the game in progress.

import { h } from "../shell/dom.js";
import { changeSettings, settings } from "../shell/settings.js";
import { t } from "../shell/text.js";

/** @param {() => unknown} deal @param {(text: string) => void} say */
export function createNewGameControls(deal, say) {
  /** @param {import("../shell/dom.js").Attributes} input @param {string} label @param {string} detail */
  const option = (input, label, detail) => {
    // A narrow label must not break between a number and its noun.
    const words = label.split(/(\d.*)/).map((part, n) => (n === 1 ? h("b", {}, part) : part));
    return h("label", {}, h("input", input), h("span", {}, words, " ", h("small", {}, detail)));
  };
  const modes = /** @type {const} */ ([1, 3]).map((draw) => {
    const onchange = () => {
      changeSettings({ draw });
      say(t(`play.next${draw}`));
    };
    const input = {
      type: "radio",
      name: "draw",
      value: draw,
      checked: settings.draw === draw,
      onchange,
    };
    return option(input, t(`shell.draw${draw}`), t(`play.draw${draw}`));
  });
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    changeSettings({ winnable: target.checked });
    say(t(target.checked ? "play.nextWinnable" : "play.nextRandom"));
  };
  const element = h(
    "div",
    { class: "new-game" },
    h("p", { "aria-hidden": true }, t("play.next")),
    h("div", { role: "radiogroup", "aria-label": t("play.draw") }, modes),
    option(
      { type: "checkbox", checked: settings.winnable, onchange },
      t("play.winnable"),
      t("play.winnable.detail"),
    ),
    h("button", { class: "brass", id: "deal", onclick: () => deal() }, t("play.deal")),
  );
  return { element, deal };
}
