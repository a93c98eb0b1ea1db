// How the player did at a day's deal. Today's panel, the calendar and its dialog all go by this.

/** @import { Attempt, DailyDay } from "../../generated/wire" */

export const MARKS = /** @type {const} */ (["won", "wonAgain", "played", "dealt"]);

/**
 * `attempt` is the one to tell of: the win that counts for the streak, or else the first.
 * A late or voided win does not count, so its day is marked as played.
 * @param {Pick<DailyDay, "mine" | "streak_win">} [deal] undefined if nobody has asked for it
 * @returns {{mark: (typeof MARKS)[number], attempt: Attempt | null, won: boolean}}
 */
export function outcomeOf(deal) {
  const { mine = null, streak_win: win } = deal ?? {};
  if (!win) return { mark: mine ? "played" : "dealt", attempt: mine, won: false };
  return { mark: win.game === mine?.game ? "won" : "wonAgain", attempt: win, won: true };
}
