// Every move of a replay, as a list to jump about in. It is one stop for Tab.

import { cardSymbol } from "../../play/hint-words.js";
import { h, set } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { describeMove } from "../../table/names.js";
import { panel } from "../parts/blocks.js";

/** @param {import("./playback.js").Playback} playback */
export function movesPanel(playback) {
  const buttons = playback.game.moves.map((move, n) =>
    h(
      "button",
      {
        tabindex: -1,
        onclick: () => playback.go(n + 1),
      },
      h("span", { "aria-hidden": true }, h("small", {}, n + 1), shorthand(move)),
      h("span", { class: "unseen" }, `${n + 1}. ${describeMove(move)}`),
    ),
  );
  if (!buttons.length) return null;
  const list = h("ol", { class: "move-list" });
  for (const button of buttons) list.append(h("li", {}, button));

  let [current] = buttons;
  playback.subscribe(() => {
    const { at, review } = playback;
    const focused = list.contains(document.activeElement);
    set(current, { tabindex: -1, "aria-current": null });
    current = buttons[Math.max(at - 1, 0)];
    set(current, { tabindex: 0, "aria-current": at > 0 ? "step" : null });
    for (const mistake of review?.mistakes ?? []) buttons[mistake.at - 1].classList.add("fatal");
    if (focused) current.focus({ preventScroll: true });
    // Not scrollIntoView, which would move the page as well. The list may not be laid out yet.
    requestAnimationFrame(() => {
      const above = current.offsetTop - list.scrollTop;
      const inSight = above >= 0 && above + current.offsetHeight <= list.clientHeight;
      if (!inSight) list.scrollTop = current.offsetTop - list.clientHeight / 2;
    });
  });
  const element = panel(t("play.moves"), list);
  element.classList.add("moves");
  return element;
}

/** @param {string} move */
function shorthand(move) {
  if (move === "s") return h("span", { class: "soft" }, t("replay.turn"));
  const [, suit, , to] = move;
  const face = h("b", { class: "DH".includes(suit) && "red" }, cardSymbol(move));
  return h("span", {}, face, to === "f" ? " ↑" : ` → ${to}`);
}
