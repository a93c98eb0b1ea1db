// Small pieces of layout that these pages share.

import { h, icon } from "../../shell/dom.js";
import { formatDuration, speakDuration } from "../../shell/format.js";

/** @import { Child } from "../../shell/dom.js" */

export const REPLAY_ICON = "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M10 8.5v7l5.5-3.5z";

/** A row of big numbers. @param {[label: string, value: Child][]} pairs */
export function figures(pairs) {
  const items = pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h("dl", { class: "figures" }, items);
}

/** "4:07" to the eye, which a screen reader would take for the time of day. @param {number | null} ms */
export function duration(ms) {
  if (ms === null) return formatDuration(ms);
  return [
    h("span", { "aria-hidden": true }, formatDuration(ms)),
    h("span", { class: "unseen" }, speakDuration(ms)),
  ];
}

/** What stands where a list has nothing in it. @param {string} title @param {Child[]} rest */
export function nothing(title, ...rest) {
  const cards =
    "M9 4h9a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1M5 7v12a2 2 0 0 0 2 2h9M13.5 8l2 3-2 3-2-3z";
  return h("div", { class: "empty nothing" }, icon(cards), h("strong", {}, title), rest);
}
