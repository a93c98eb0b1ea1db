// Playing a recorded game's progress back against a live game's clock.

/** @import { GameView } from "../../generated/wire" */
/** @typedef {number[][]} Progress pairs of ranked time and cards home, as the server gives them */

/** How a recording stood at a moment of its ranked time. @param {Progress} progress @param {number} ms */
export function standingAt(progress, ms) {
  const past = progress.filter(([at]) => at <= ms);
  return { home: past.at(-1)?.[1] ?? 0, isOver: past.length === progress.length };
}

/**
 * Gives a function that tells a game's ranked time from its latest view, or null before the first
 * move. That time runs on through pauses, so the page counts on from the server's last figure.
 * @param {() => number} [now] not `performance.now`, which stops while a phone sleeps
 */
export function createRankedClock(now = Date.now) {
  /** @type {{ms: number, at: number} | undefined} */
  let last;
  /** @param {Pick<GameView, "status" | "ranked_ms" | "moves">} view */
  return ({ status, ranked_ms, moves }) => {
    if (!last && !moves && !ranked_ms) return null;
    if (status !== "playing") return ranked_ms;
    if (last?.ms !== ranked_ms) last = { ms: ranked_ms, at: now() };
    return last.ms + now() - last.at;
  };
}
