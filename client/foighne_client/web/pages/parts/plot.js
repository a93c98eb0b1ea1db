// Plots. Lengths are percentages, so that they fit any width and their text keeps its size.

import { fill, h, svg } from "../../shell/dom.js";
import { formatDate, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { DayResults } from "../../generated/wire" */
/**
 * @typedef {object} PlotSpec
 * @property {string} title
 * @property {string} summary what the picture says, in a sentence
 * @property {[kind: string, label: string][]} key
 * @property {number[]} ticks from 0 to the top
 * @property {(value: number) => string} format
 * @property {string[]} heads the column headings of the same data as a table
 * @property {string[][]} rows one for each point on the x axis, starting with its label
 */

const percent = (/** @type {number} */ share) => `${(share * 100).toFixed(3)}%`;

/**
 * Round tick values for an axis, from 0 to the first at or above `most`.
 * @param {number} most
 * @param {number[]} [steps] that suit the unit, tried before ones, twos and fives
 */
export function ticksTo(most, steps = []) {
  const decimal = Array.from({ length: 45 }, (_, n) => [1, 2, 5][n % 3] * 10 ** Math.floor(n / 3));
  const unit = steps.at(-1) ?? 1;
  const step = [...steps, ...decimal.map((n) => n * unit)].find((size) => most <= size * 4) ?? most;
  return Array.from({ length: Math.max(Math.ceil(most / step), 1) + 1 }, (_, n) => n * step);
}

/**
 * @param {PlotSpec} spec
 * @param {(x: (n: number) => string, y: (value: number) => string, top: number) => Child} marks
 */
export function plot({ title, summary, key, ticks, format, heads, rows }, marks) {
  const top = ticks[ticks.length - 1];
  const x = (/** @type {number} */ n) => percent((n + 0.5) / rows.length);
  const y = (/** @type {number} */ value) => percent(1 - value / top);
  const grid = ticks.map((tick) => [
    svg("line", { class: tick ? "rule" : "base", x2: "100%", y1: y(tick), y2: y(tick) }),
    svg("text", { x: -8, y: y(tick), dy: "0.35em" }, format(tick)),
  ]);
  const band = svg("rect", { class: "band", height: "100%", width: 0 });
  const ends = [...new Set([rows[0][0], rows[rows.length - 1][0]])].map((end) =>
    h("span", {}, end),
  );
  const readout = h("div", { class: "readout", "aria-hidden": true }, ends);

  /** @param {PointerEvent} event */
  const point = ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    const along = Math.floor(((clientX - left) / width) * rows.length);
    const n = Math.min(Math.max(along, 0), rows.length - 1);
    const [label, ...values] = rows[n];
    band.setAttribute("x", percent(n / rows.length));
    band.setAttribute("width", percent(1 / rows.length));
    fill(readout, h("b", {}, [label, ...values.map((v, i) => `${heads[i + 1]} ${v}`)].join(" · ")));
  };
  /** On a touch screen the values stay on show after the finger lifts. @param {PointerEvent} event */
  const onpointerleave = ({ pointerType }) => {
    if (pointerType === "touch") return;
    band.setAttribute("width", "0");
    fill(readout, ends);
  };
  const picture = svg(
    "svg",
    {
      role: "img",
      "aria-label": `${title}. ${summary}`,
      onpointermove: point,
      onpointerdown: point,
      onpointerleave,
    },
    band,
    grid,
    marks(x, y, top),
  );
  const legend = key.map(([kind, label]) => h("span", {}, h("i", { class: kind }), label));
  const element = h(
    "figure",
    { class: "plot" },
    h(
      "figcaption",
      {},
      h("h3", {}, title),
      h("span", { class: "key", "aria-hidden": true }, legend),
    ),
    picture,
    readout,
    asTable(title, heads, rows),
  );
  element.style.setProperty("--digits", `${format(top).length}`);
  return element;
}

/** The lines from each place to the next. @param {{cx: string, cy: string}[]} places */
export function joinUp(places) {
  return places.slice(1).map(({ cx, cy }, n) => {
    const from = places[n];
    return svg("line", { class: "record", x1: from.cx, y1: from.cy, x2: cx, y2: cy });
  });
}

/** @param {string} title @param {string[]} heads @param {string[][]} rows */
function asTable(title, heads, rows) {
  /** @param {string[]} cells @param {boolean} [heading] */
  const line = ([label, ...values], heading) =>
    h(
      "tr",
      {},
      h("th", { scope: heading ? "col" : "row" }, label),
      values.map((value) => h(heading ? "th" : "td", { class: "number" }, value)),
    );
  const table = h(
    "table",
    {},
    h("thead", {}, line(heads, true)),
    h(
      "tbody",
      {},
      rows.map((row) => line(row)),
    ),
  );
  return h(
    "details",
    {},
    h("summary", {}, t("parts.asTable")),
    h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": title }, table),
  );
}

const MAX_COLUMNS = 92;

/**
 * Games and wins, a column a day; a long span has a column for each week or more.
 * @param {string} title
 * @param {DayResults[]} days in order, with none left out
 * @param {string} [unit] what each of them is, if not a day. They are then never grouped.
 */
export function resultsPlot(title, days, unit) {
  const span =
    !unit && days.length > MAX_COLUMNS ? 7 * Math.ceil(days.length / 7 / MAX_COLUMNS) : 1;
  /** @param {DayResults[]} some @returns {DayResults} */
  const sum = (some) => ({
    day: some[0].day,
    played: some.reduce((total, { played }) => total + played, 0),
    won: some.reduce((total, { won }) => total + won, 0),
  });
  const columns = Array.from({ length: Math.ceil(days.length / span) }, (_, n) =>
    sum(days.slice(n * span, (n + 1) * span)),
  );
  const { played, won } = sum(days);
  const [from, to] = [days[0], days[days.length - 1]].map(({ day }) => formatDate(day));
  /** @type {PlotSpec} */
  const spec = {
    title: span > 1 ? t("parts.grouped", { title, days: span }) : title,
    summary: t("parts.results", { from, to, played, won }),
    key: [
      ["won", t("parts.won")],
      ["lost", t("parts.notWon")],
    ],
    ticks: ticksTo(Math.max(...columns.map((column) => column.played))),
    format: formatNumber,
    heads: [unit ?? t("parts.day"), t("parts.played"), t("parts.won")],
    rows: columns.map((column) => [
      formatDate(column.day),
      formatNumber(column.played),
      formatNumber(column.won),
    ]),
  };
  const width = Math.min(0.62 / columns.length, 0.1);
  return plot(spec, (_, y, top) =>
    columns.map((column, n) => {
      const place = { x: percent((n + 0.5) / columns.length - width / 2), width: percent(width) };
      /** @param {string} kind @param {number} count */
      const bar = (kind, count) =>
        count > 0 &&
        svg("rect", { class: kind, ...place, y: y(count), height: percent(count / top), rx: 1.5 });
      return [bar("lost", column.played), bar("won", column.won)];
    }),
  );
}
