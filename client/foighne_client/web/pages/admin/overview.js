// Who is online now, and what was played in a range of dates.

import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { formatNumber, formatPercent } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { AsyncView } from "../parts/async-view.js";
import { DRAWS, duration, figures, panel } from "../parts/blocks.js";
import { rangePicker } from "../parts/date-range.js";
import { breakdownTables } from "../parts/levels.js";
import { labelledName } from "../parts/player-name.js";
import { resultsPlot } from "../parts/plot.js";
import { headWithDownloads } from "./downloads.js";
import { playersPanel } from "./players.js";
import { adminApi } from "./session.js";

/** @import { AdminStats, DaySeries } from "../../generated/wire" */
/** @import { AdminContext } from "../admin.js" */

const NAMES_SHOWN = 60;
const ONLINE_POLL_MS = 15_000;

/** @param {AdminContext} context */
export function overview(context) {
  const { signal, filters } = context;
  const range = () => ({ from: filters.from, to: filters.to });
  const totals = new AsyncView(signal, "admin");
  const series = new AsyncView(signal, "admin");
  const fetchDays = () => adminApi("GET", "/admin/days", range());
  const picker = rangePicker(context, () => {
    showStats(true);
    players.restart();
  });
  /** @param {boolean} [spoken] */
  const showStats = (spoken) => {
    totals.load(
      () => adminApi("GET", "/admin/stats", range()),
      (stats) => {
        const { draw1, draw3 } = stats;
        if (spoken)
          announce(
            t("admin.said", { played: draw1.played + draw3.played, won: draw1.won + draw3.won }),
          );
        return totalPanels(stats);
      },
    );
    series.load(fetchDays, dayPlots);
  };
  const players = playersPanel(context, range, showStats);
  showStats();
  return [
    onlinePanel(signal),
    h("div", { class: "panel" }, picker),
    totals.element,
    h(
      "section",
      { class: "panel stack" },
      headWithDownloads(t("admin.byDay"), "days", range, fetchDays),
      series.element,
    ),
    players.element,
  ];
}

/** @param {AbortSignal} signal */
function onlinePanel(signal) {
  const content = new AsyncView(signal, "admin");
  content.load(
    () => adminApi("GET", "/admin/online", { limit: NAMES_SHOWN }),
    ({ players, total }) => {
      const names = players.map((player) =>
        h("li", { class: "tag good" }, h("bdi", {}, labelledName(player))),
      );
      const more = total - players.length;
      return h(
        "div",
        { class: "online" },
        h("h2", {}, t("admin.online", { count: total })),
        total > 0 &&
          h(
            "ul",
            {},
            names,
            more > 0 && h("li", { class: "tag" }, t("admin.online.more", { count: more })),
          ),
      );
    },
  );
  const timer = setInterval(() => document.hidden || content.reload(), ONLINE_POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return h("section", { class: "panel" }, content.element);
}

/** @param {AdminStats} stats */
function totalPanels(stats) {
  const modes = DRAWS.map((draw) => {
    const { played, won, win_rate, best_ms, median_ms } = stats[`draw${draw}`];
    return panel(
      t(`shell.draw${draw}`),
      figures([
        [t("parts.played"), formatNumber(played)],
        [t("parts.won"), formatNumber(won)],
        [t("parts.rate"), formatPercent(win_rate)],
        [t("play.best"), duration(best_ms)],
        [t("admin.median"), duration(median_ms)],
      ]),
      breakdownTables(stats, draw),
    );
  });
  const reviewLink = h(
    "a",
    { class: "button", href: "/admin?view=results&show=held" },
    t("admin.held.go"),
  );
  return [
    stats.held > 0 &&
      h(
        "div",
        { class: "notice with-action" },
        h("p", {}, t("admin.held", { count: stats.held })),
        reviewLink,
      ),
    h("div", { class: "columns totals" }, modes),
    panel(
      t("admin.together"),
      figures([
        [t("duel.played"), formatNumber(stats.duels ?? 0)],
        [t("admin.challenges.sent"), formatNumber(stats.challenges.sent)],
        [t("admin.challenges.taken"), formatNumber(stats.challenges.taken)],
      ]),
    ),
  ];
}

/** @param {DaySeries} series */
function dayPlots({ days }) {
  if (!days.length) return h("p", { class: "empty" }, t("admin.noResults"));
  const plots = DRAWS.map((draw) =>
    resultsPlot(
      t(`shell.draw${draw}`),
      days.map((row) => ({ day: row.day, ...row[`draw${draw}`] })),
    ),
  );
  return h("div", { class: "columns plots" }, plots);
}
