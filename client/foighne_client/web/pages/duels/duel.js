// What the duel's pages share.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { locale, t } from "../../shell/text.js";
import { sendUntilAnswered } from "../parts/retry.js";

/** @import { Draw, Duel } from "../../generated/wire" */

/** @param {string} game */
export const fetchDuel = (game) => api("GET", "/duels/{game}", { game });

/** Starts a duel, or finds the open one. Gives its address. @param {Draw} draw @param {AbortSignal} signal */
export async function startDuel(draw, signal) {
  const game = await sendUntilAnswered(() => client.deal({ kind: "duel", draw }), signal);
  return `/duel?game=${game.view.id}`;
}

/** @param {Duel} duel */
export const opponentOf = ({ opponent }) => ({
  name: opponent.name ?? t("duel.someone"),
  bot: opponent.bot,
});

/** A rating is written like a year, with no separator. @param {number} value */
export const formatRating = (value) => value.toLocaleString(locale(), { useGrouping: false });

/** "+12" or "−8" @param {number} change */
export const formatChange = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
