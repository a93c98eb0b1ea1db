// A deal's level, in lists and in statistics.

import { h } from "../../shell/dom.js";
import { formatNumber, formatPercent } from "../../shell/format.js";
import { LEVELS } from "../../shell/settings.js";
import { t } from "../../shell/text.js";

/** @import { Draw } from "../../generated/wire" */
/** @import { Level } from "../../shell/settings.js" */
/** @typedef {{played: number, won: number}} Tally */

/** Nothing for a deal that was not graded. @param {Level | null | undefined} level */
export function levelTag(level) {
  return level && [" ", h("span", { class: "tag" }, t(`level.${level}`))];
}

/**
 * One mode's games at each level, or nothing if none of them had one.
 * @param {Record<string, {draw1: Tally, draw3: Tally}> | undefined} levels missing from figures that version 1.0 stored
 * @param {Draw} draw
 */
export function levelTable(levels, draw) {
  const rows = levels ? LEVELS.map((level) => ({ level, ...levels[level][`draw${draw}`] })) : [];
  if (!rows.some(({ played }) => played)) return null;
  const headings = [t("level.name"), t("parts.played"), t("parts.won"), t("parts.rate")];
  const row = (/** @type {Tally & {level: Level}} */ { level, played, won }) => {
    const cells = [
      formatNumber(played),
      formatNumber(won),
      formatPercent(played ? won / played : null),
    ];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`level.${level}`)),
      cells.map((cell) => h("td", {}, cell)),
    );
  };
  return h(
    "table",
    { class: "by-level", "aria-label": `${t(`shell.draw${draw}`)}: ${t("level.breakdown")}` },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    h("tbody", {}, rows.map(row)),
  );
}
