// The player's own statistics, plots and past games.

import { client } from "../games/client.js";
import { api, unreachable } from "../net/api.js";
import { fill, h, svg } from "../shell/dom.js";
import { formatNumber, formatPercent } from "../shell/format.js";
import { replaceUrl, setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { createMyChallenges } from "./challenges/list.js";
import { formatRating } from "./duels/duel.js";
import { createHistory } from "./history/games.js";
import { progressPlots } from "./history/progress.js";
import { AsyncView } from "./parts/async-view.js";
import { DRAWS, drawChoice, drawFromQuery, duration, figures, panel } from "./parts/blocks.js";
import { breakdownTables } from "./parts/levels.js";

/** @import { Draw, Stats } from "../generated/wire" */

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { query, signal }) {
  setTitle(t("shell.stats"));
  const totals = new AsyncView(signal);
  const progress = new AsyncView(signal);
  const history = createHistory(signal);
  const challenges = createMyChallenges();
  const who = h("a", { href: "/account" }, t("shell.account"));

  const showTotals = () =>
    totals.load(
      async () => {
        await client.start();
        // `client.player` is as the socket last heard it, which may be before a rename.
        const me = api("GET", "/me").catch(() => client.player);
        const stats = await client.stats();
        return stats ? { stats, me: await me } : Promise.reject(unreachable());
      },
      ({ stats, me }) => {
        if (me) fill(who, h("bdi", {}, me.name));
        return [
          client.connection === "away" && h("p", { class: "notice" }, t("stats.remembered")),
          h(
            "div",
            { class: "columns" },
            DRAWS.map((draw) => modePanel(draw, stats)),
          ),
        ];
      },
    );
  /** @param {Draw} draw */
  const showProgress = (draw) =>
    progress.load(
      async () => {
        await client.start();
        return Promise.all([api("GET", "/me/progress/{draw}", { draw }), api("GET", "/site")]);
      },
      ([found, site]) => progressPlots(found, site),
    );
  const modes = drawChoice(drawFromQuery(query), (draw) => {
    replaceUrl(`/stats?draw=${draw}`, { keepState: true });
    showProgress(draw);
  });
  root.classList.add("stats", "stack");
  fill(
    root,
    h("div", { class: "page-head" }, h("h1", {}, t("shell.stats")), who),
    totals.element,
    challenges.element,
    h(
      "section",
      { class: "panel stack" },
      h("div", { class: "page-head" }, h("h2", {}, t("stats.progress")), modes),
      progress.element,
    ),
    panel(t("stats.games"), history.element),
  );
  showTotals();
  showProgress(drawFromQuery(query));

  const reload = () => {
    if (client.connection !== "online" || document.hidden) return;
    totals.reload();
    progress.reload();
    history.refresh();
    challenges.refresh();
  };
  // The player may have played, or changed their name, in another tab.
  document.addEventListener("visibilitychange", reload, { signal });
  // Also reload on reconnecting, when an offline game is uploaded, or if the player changes.
  const snapshot = () =>
    `${[client.connection === "online", client.uploads.length, client.player?.id]}`;
  client.start().then(() => {
    if (signal.aborted) return;
    let seen = snapshot();
    const stop = client.subscribe(() => {
      const before = seen;
      seen = snapshot();
      if (seen !== before) reload();
    });
    signal.addEventListener("abort", stop);
  });
}

/** @param {Draw} draw @param {Stats} stats */
function modePanel(draw, stats) {
  const { played, won, best_ms, fewest_moves, streak, best_streak, rating } = stats[`draw${draw}`];
  const rate = played ? won / played : null;
  const circle = { cx: 20, cy: 20, r: 18, pathLength: 1 };
  const ring = svg(
    "svg",
    { viewBox: "0 0 40 40", "aria-hidden": true },
    svg("circle", circle),
    won > 0 && svg("circle", { ...circle, class: "share", "stroke-dasharray": `${rate} 1` }),
  );
  return h(
    "section",
    { class: "panel mode" },
    h("h2", {}, t(`shell.draw${draw}`)),
    h(
      "p",
      { class: "rate" },
      ring,
      h("small", {}, t("parts.rate")),
      " ",
      h("b", {}, formatPercent(rate)),
    ),
    figures([
      [t("parts.played"), formatNumber(played)],
      [t("parts.won"), formatNumber(won)],
      [t("stats.streak"), formatNumber(streak)],
      [t("stats.bestStreak"), formatNumber(best_streak)],
      [t("play.best"), duration(best_ms)],
      [t("stats.fewest"), formatNumber(fewest_moves)],
    ]),
    rating &&
      figures([
        [
          t(rating.provisional ? "duel.rating.provisional" : "duel.rating"),
          formatRating(rating.value),
        ],
        [t("duel.played"), formatNumber(rating.duels)],
      ]),
    breakdownTables(stats, draw),
  );
}
