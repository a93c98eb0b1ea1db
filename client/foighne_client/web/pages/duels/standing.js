// How an open duel stands against the opponent's final score.

/** @import { Score } from "../../generated/wire" */

/** What giving up with so many cards home would come to. @param {number} home @param {Score} theirs */
export function outcomeOnEnding(home, theirs) {
  if (home === theirs.home) return "drawn";
  return home > theirs.home ? "won" : "lost";
}

/**
 * What is worth telling the player at this moment of their ranked time, the most urgent last.
 * @param {number} ms
 * @param {number} limitMs
 * @param {number} home
 * @param {Score} theirs
 */
export function newsAt(ms, limitMs, home, theirs) {
  const holds = {
    beaten: theirs.won && ms > theirs.time_ms,
    ahead: !theirs.won && ms > theirs.time_ms && home > theirs.home,
    fiveMinutes: limitMs - ms <= 5 * 60_000,
    oneMinute: limitMs - ms <= 60_000,
  };
  return Object.entries(holds).flatMap(([name, isSo]) => (isSo ? [name] : []));
}
