// What was new about a win: a first, a best time, a streak, and a place on a leaderboard.

import { client } from "../games/client.js";
import { api } from "../net/api.js";
import { h } from "../shell/dom.js";
import { t } from "../shell/text.js";
import { dealBoardPath } from "./dealing.js";

/** @import { GameView } from "../generated/wire" */

/** From the most impressive. */
const PERIODS = /** @type {const} */ (["all", "week", "day"]);
/** A place this high on a longer board is better news than a higher one on a shorter board. */
const TOP_PLACES = 10;
/** Wins that the statistics leave out, or do not have yet. @type {unknown[]} */
const UNCOUNTED = ["offline", "voided"];

/** @param {GameView} view @returns {Promise<string[]>} */
export async function personalNews({ draw, elapsed_ms, unranked_because, variant }) {
  if (
    variant !== "standard" ||
    UNCOUNTED.includes(unranked_because) ||
    client.connection !== "online"
  )
    return [];
  const stats = await client.stats();
  if (!stats) return [];
  if (stats.draw1.won + stats.draw3.won === 1) return [t("game.news.first")];
  const { best_ms, streak } = stats[`draw${draw}`];
  return [
    ...(best_ms === elapsed_ms ? [t("game.news.best")] : []),
    ...(streak > 1 ? [t("game.news.streak", { count: streak })] : []),
  ];
}

/**
 * A link to the best place that this very win took, if it took one, or why the player has none.
 * @param {GameView} view
 * @returns {Promise<{link?: HTMLElement, note?: string}>}
 */
export async function placeNews({ id, draw, seed, ranked, off_boards_because, unranked_because }) {
  const practice = (off_boards_because ?? unranked_because) === "practice";
  if (!ranked && !practice) return {};
  const boards = await Promise.all(
    practice
      ? [api("GET", "/deals/{seed}/leaderboard/{draw}", { seed: `${seed}`, draw, limit: 0 })]
      : PERIODS.map((period) => api("GET", "/leaderboards/{draw}", { draw, period, limit: 0 })),
  ).catch(() => null);
  if (!boards) return { note: t("game.place.unknown") };
  const [{ me_left_out }] = boards;
  if (me_left_out) return { note: t(`game.${me_left_out}`) };
  const taken = boards.flatMap(({ me }, n) =>
    me?.game === id ? [{ rank: me.rank, period: PERIODS[n] }] : [],
  );
  const place = taken.find(({ rank }) => rank <= TOP_PLACES) ?? taken.at(-1);
  if (!place) return {};
  const { rank, period } = place;
  const href = practice
    ? dealBoardPath(`${seed}`, draw)
    : `/leaderboard?draw=${draw}&period=${period}`;
  return { link: h("a", { href }, t(`game.news.${practice ? "deal" : period}`, { rank })) };
}
