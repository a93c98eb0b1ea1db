// A group's progress: plots by week, and a row for each member.

import { h, svg } from "../../shell/dom.js";
import { formatDate, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { emptyState } from "../parts/blocks.js";
import { DECK } from "../parts/cards-home.js";
import { playerName } from "../parts/player-name.js";
import { joinUp, plot, resultsPlot } from "../parts/plot.js";

/** @import { GroupProgress, MemberProgress, WeekProgress } from "../../generated/wire" */

/** A term has many races. The spreadsheet has them all. */
const PLACES_SHOWN = 8;

/** @param {GroupProgress} progress @param {Element} download its button @param {Element} status */
export function progressFigures({ members, weeks }, download, status) {
  if (!weeks.length && !members.some(({ places }) => places.length))
    return emptyState(t("classes.noGames"), h("p", {}, t("classes.noGames.body")));
  const games = weeks.map(({ week, games, wins }) => ({ day: week, played: games, won: wins }));
  return [
    weeks.length > 0 &&
      h(
        "div",
        { class: "panel columns plots" },
        homePlot(weeks),
        resultsPlot(t("classes.plot.games"), games, t("classes.week")),
      ),
    h(
      "section",
      { class: "panel stack" },
      h("div", { class: "page-head" }, h("h2", {}, t("groups.members")), download),
      status,
      memberTable(members),
      h("small", {}, t("classes.progress.note")),
    ),
  ];
}

/** @param {MemberProgress[]} members */
function memberTable(members) {
  const numbers = [t("parts.played"), t("parts.won"), t("classes.home")];
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("classes.name")),
    numbers.map((label) => h("th", { scope: "col", class: "number" }, h("span", {}, label))),
    h("th", { scope: "col" }, t("classes.places")),
  );
  const rows = members.map(({ name, bot, games, wins, mean_home, places }) => {
    const home = h("td", { class: "number home" }, formatNumber(mean_home));
    home.style.setProperty("--share", `${(mean_home ?? 0) / DECK}`);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, playerName({ name, bot })),
      [games, wins].map((count) => h("td", { class: "number" }, formatNumber(count))),
      home,
      h("td", {}, placeTags(places)),
    );
  });
  const table = h("table", { class: "progress" }, h("thead", {}, head), h("tbody", {}, rows));
  const label = t("groups.members");
  return h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, table);
}

/** @param {MemberProgress["places"]} places */
function placeTags(places) {
  const tags = places.slice(-PLACES_SHOWN).map(({ place, racers }) => {
    const kind = place === 1 ? "tag held" : "tag";
    return [h("span", { class: kind }, t("classes.place", { place, racers })), " "];
  });
  return [places.length > PLACES_SHOWN && "… ", tags.length ? tags : "–"];
}

/** A dot for each week with a game, joined by a line. @param {WeekProgress[]} weeks */
function homePlot(weeks) {
  const points = weeks.flatMap(({ mean_home: home }, n) => (home === null ? [] : { n, home }));
  const [first, last] = [points[0].home, points[points.length - 1].home];
  /** @type {import("../parts/plot.js").PlotSpec} */
  const spec = {
    title: t("classes.plot.home"),
    summary: t("classes.plot.summary", { first, last }),
    key: [],
    ticks: [0, 13, 26, 39, DECK],
    format: formatNumber,
    heads: [t("classes.week"), t("classes.home")],
    rows: weeks.map(({ week, mean_home }) => [formatDate(week), formatNumber(mean_home)]),
  };
  return plot(spec, (x, y) => {
    const places = points.map(({ n, home }) => ({ cx: x(n), cy: y(home) }));
    return [
      joinUp(places),
      places.map((place) => svg("circle", { class: "dot", ...place, r: 3.5 })),
    ];
  });
}
