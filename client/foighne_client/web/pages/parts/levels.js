// A deal's level in lists, and statistics broken down by level and by house rules.

import { h } from "../../shell/dom.js";
import { formatNumber, formatPercent } from "../../shell/format.js";
import { t } from "../../shell/text.js";

/** @import { Draw } from "../../generated/wire" */
/** @import { Level } from "../../shell/settings.js" */
/** @typedef {{played: number, won: number}} Tally */
/** @typedef {Tally & {name: string}} Row */
/** @typedef {Record<string, {draw1: Tally, draw3: Tally}>} Breakdown */

/** Nothing for a deal that was not graded. @param {Level | null | undefined} level */
export function levelTag(level) {
  return level && [" ", h("span", { class: "tag" }, t(`level.${level}`))];
}

/**
 * One mode's games at each level, and then with each house rule. A table with no games is left out.
 * @param {{levels?: Breakdown, variants?: Breakdown}} stats figures that version 1.0 stored have neither
 * @param {Draw} draw
 */
export function breakdownTables({ levels = {}, variants = {} }, draw) {
  /** @param {Breakdown} groups @param {(group: string) => string} name @returns {Row[]} */
  const rows = (groups, name) =>
    Object.entries(groups).map(([group, modes]) => ({
      name: name(group),
      ...modes[`draw${draw}`],
    }));
  const byLevel = rows(levels, (level) => t(`level.${level}`));
  const byRules = rows(variants, (variant) => t(`play.variant.${variant}`));
  return [
    table(draw, t("level.name"), t("level.breakdown"), byLevel),
    table(draw, t("admin.unranked.variant"), t("admin.unranked.variant"), byRules),
  ];
}

/** @param {Draw} draw @param {string} heading @param {string} label @param {Row[]} rows */
function table(draw, heading, label, rows) {
  if (!rows.some(({ played }) => played)) return null;
  const headings = [heading, t("parts.played"), t("parts.won"), t("parts.rate")];
  const row = (/** @type {Row} */ { name, played, won }) => {
    const cells = [
      formatNumber(played),
      formatNumber(won),
      formatPercent(played ? won / played : null),
    ];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  };
  return h(
    "table",
    { class: "by-level", "aria-label": `${t(`shell.draw${draw}`)}: ${label}` },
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
