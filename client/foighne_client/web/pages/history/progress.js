// Results by day, winning times and the rating.

import { h, svg } from "../../shell/dom.js";
import {
  FULL_DATE,
  formatDate,
  formatDateTime,
  formatDuration,
  formatNumber,
  speakDuration,
} from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { ratingPlot } from "../duels/rating-plot.js";
import { emptyState } from "../parts/blocks.js";
import { addDays, daysBetween } from "../parts/dates.js";
import { plot, resultsPlot, ticksTo } from "../parts/plot.js";

/** @import { Progress, Site } from "../../generated/wire" */

const FEWEST_DAYS = 14;
const CLOCK_STEPS = [15, 30, 60, 120, 180, 300, 600, 900, 1800, 3600].map(
  (seconds) => seconds * 1000,
);

/** @param {Progress} progress @param {Site} site */
export function progressPlots({ days, wins, ratings = [] }, { today, timezone }) {
  const rating = ratings.length > 0 && ratingPlot(ratings, timezone);
  if (!days.length)
    return rating || emptyState(t("stats.noProgress"), h("p", {}, t("stats.noProgress.body")));
  const counted = new Map(days.map((count) => [count.day, count]));
  const [from, , , to] = [
    days[0].day,
    days[days.length - 1].day,
    addDays(today, 1 - FEWEST_DAYS),
    today,
  ].sort();
  const all = daysBetween(from, to).map((day) => counted.get(day) ?? { day, played: 0, won: 0 });
  const plots = h(
    "div",
    { class: "columns plots" },
    resultsPlot(t("stats.results"), all),
    wins.length
      ? timesPlot(wins, timezone)
      : emptyState(t("stats.noTimes"), h("p", {}, t("stats.noTimes.body"))),
  );
  // The plots use the server's days, as the leaderboards do. The list of games is in local time.
  const elsewhere = formatDateTime(Date.now(), timezone) !== formatDateTime(Date.now());
  const zone = timezone.replaceAll("_", " ");
  return [plots, rating, elsewhere && h("small", {}, t("daily.zone", { zone }))];
}

/** A dot for each win, in order, over a line that steps down at each better time. @param {Progress["wins"]} wins @param {string} timeZone */
function timesPlot(wins, timeZone) {
  const times = wins.map((win) => win.elapsed_ms);
  const sorted = [...times].sort((a, b) => a - b);
  const [fastest, slowest, latest] = [sorted[0], sorted[wins.length - 1], times[wins.length - 1]];
  /** @type {import("../parts/plot.js").PlotSpec} */
  const spec = {
    title: t("stats.times"),
    summary: t("stats.times.summary", {
      count: wins.length,
      fastest: speakDuration(fastest),
      slowest: speakDuration(slowest),
      latest: speakDuration(latest),
    }),
    key: [
      ["dot", t("stats.times.win")],
      ["record", t("stats.times.best")],
    ],
    ticks: ticksTo(slowest, CLOCK_STEPS),
    format: formatDuration,
    heads: [t("parts.day"), t("play.time"), t("play.moves")],
    rows: wins.map((win) => [
      formatDate(win.closed_at, { ...FULL_DATE, timeZone }),
      formatDuration(win.elapsed_ms),
      formatNumber(win.moves),
    ]),
  };
  return plot(spec, (x, y) => {
    let [best, since] = [times[0], 0];
    const steps = times.flatMap((time, n) => {
      if (time >= best && n < times.length - 1) return [];
      const next = Math.min(time, best);
      const lines = [
        svg("line", { class: "record", x1: x(since), x2: x(n), y1: y(best), y2: y(best) }),
        svg("line", { class: "record", x1: x(n), x2: x(n), y1: y(best), y2: y(next) }),
      ];
      [best, since] = [next, n];
      return lines;
    });
    const r = wins.length > 80 ? 1.5 : 3;
    return [
      steps,
      times.map((time, n) => svg("circle", { class: "dot", cx: x(n), cy: y(time), r })),
    ];
  });
}
