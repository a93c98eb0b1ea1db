// Small pieces of layout that these pages share.

import { choice } from "../../shell/controls.js";
import { h, icon } from "../../shell/dom.js";
import { formatDuration, speakDuration } from "../../shell/format.js";
import { settings } from "../../shell/settings.js";
import { t } from "../../shell/text.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { Draw } from "../../generated/wire" */

/** @type {Draw[]} */
export const DRAWS = [1, 3];
export const DOWNLOAD_ICON = "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14";
export const REPLAY_ICON = "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M10 8.5v7l5.5-3.5z";

/** A row of big numbers. @param {[label: string, value: Child][]} pairs */
export function figures(pairs) {
  const items = pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h("dl", { class: "figures" }, items);
}

/** Shows "4:07", but gives words to a screen reader, which would read a time of day. @param {number | null} ms */
export function duration(ms) {
  if (ms === null) return formatDuration(ms);
  return [
    h("span", { "aria-hidden": true }, formatDuration(ms)),
    h("span", { class: "unseen" }, speakDuration(ms)),
  ];
}

/** The placeholder for an empty list. @param {string} title @param {Child[]} rest */
export function emptyState(title, ...rest) {
  const cards =
    "M9 4h9a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1M5 7v12a2 2 0 0 0 2 2h9M13.5 8l2 3-2 3-2-3z";
  return h("div", { class: "empty nothing" }, icon(cards), h("strong", {}, title), rest);
}

/** A titled panel. @param {string} title @param {Child[]} body */
export function panel(title, ...body) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), body);
}

/** Each draw mode with its label, for `choice`. @returns {[Draw, string][]} */
export const drawOptions = (draws = DRAWS) => draws.map((draw) => [draw, t(`shell.draw${draw}`)]);

/** Draw 1 or draw 3. @param {Draw} draw @param {(draw: Draw) => unknown} choose */
export function drawChoice(draw, choose) {
  return choice(t("parts.mode"), drawOptions(), draw, choose);
}

/** The draw mode in the URL's query, or else the one last played. @param {URLSearchParams} query */
export function drawFromQuery(query) {
  return DRAWS.find((draw) => `${draw}` === query.get("draw")) ?? settings.draw;
}

/** Joins the parts with dots, skipping empty ones. @param {Child[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).map((part, n) => [n > 0 && " · ", part]);
}

/** A row's link to a replay. @param {string} game @param {string} which names the row, for screen readers */
export function replayLink(game, which) {
  const label = t("parts.replay");
  const link = { class: "button", href: `/replay/${game}`, "aria-label": `${label}: ${which}` };
  return h("a", link, icon(REPLAY_ICON), label);
}
