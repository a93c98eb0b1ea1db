// Two players' results on one deal, side by side: the end of a duel, or of a challenge.

import { h } from "../../shell/dom.js";

/** @import { Child } from "../../shell/dom.js" */
/**
 * @typedef {object} Result
 * @property {Child} name
 * @property {Child} figure a win's time, or else words such as "12 cards home"
 * @property {boolean} isWin
 * @property {Child} [note]
 */

/** @param {Result} own @param {Result} other @param {string | null} outcome for the player */
export function headToHead(own, other, outcome) {
  /** @param {Result} result @param {boolean} isAhead */
  const side = ({ name, figure, isWin, note }, isAhead) =>
    h(
      "div",
      { class: isAhead && "ahead" },
      h("dt", {}, name),
      h("dd", {}, h("b", { class: !isWin && "unwon" }, figure), " "),
      note && h("dd", {}, h("small", {}, note)),
    );
  const sides = [side(own, outcome === "won"), side(other, outcome === "lost")];
  return h("dl", { class: "head-to-head" }, sides);
}
