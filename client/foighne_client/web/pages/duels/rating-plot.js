// A player's rating after each of their duels.

import { svg } from "../../shell/dom.js";
import { FULL_DATE, formatDate } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { joinUp, plot, ticksTo } from "../parts/plot.js";
import { formatRating } from "./duel.js";

/** @param {import("../../generated/wire").RatingPoint[]} points @param {string} timeZone */
export function ratingPlot(points, timeZone) {
  const values = points.map(({ value }) => value);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  // A plot's axis starts at 0, so this one shows the height above a round number.
  const floor = Math.floor((lowest - 1) / 100) * 100;
  /** @type {import("../parts/plot.js").PlotSpec} */
  const spec = {
    title: t("duel.plot"),
    summary: t("duel.plot.summary", {
      lowest: formatRating(lowest),
      highest: formatRating(highest),
      latest: formatRating(values[values.length - 1]),
    }),
    key: [],
    ticks: ticksTo(highest - floor, [25, 50, 100]),
    format: (height) => formatRating(floor + height),
    heads: [t("parts.day"), t("duel.rating")],
    rows: points.map(({ closed_at, value }) => [
      formatDate(closed_at, { ...FULL_DATE, timeZone }),
      formatRating(value),
    ]),
  };
  return plot(spec, (x, y) => {
    const places = values.map((value, n) => ({ cx: x(n), cy: y(value - floor) }));
    const dotted = places.length > 80 ? places.slice(-1) : places;
    return [joinUp(places), dotted.map((place) => svg("circle", { class: "dot", ...place, r: 3 }))];
  });
}
