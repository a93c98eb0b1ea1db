// Dealing the games that a challenge leads to.

import { client } from "../../games/client.js";
import { isCasual } from "../../games/game.js";
import { api } from "../../net/api.js";
import { watchChallenges } from "../../play/challenge.js";
import { navigate } from "../../shell/router.js";
import { retryUntilAnswered, sendUntilAnswered } from "../parts/retry.js";

/** @import { Challenge } from "../../generated/wire" */

/**
 * Deals the challenge's cards as the casual game, and gives its id.
 * @param {string} id
 * @param {Challenge} challenge
 * @param {AbortSignal} signal
 */
export async function takeUp(id, { seed, draw, variant }, signal) {
  // Fixed now, so that a retry neither deals twice nor ends a game that was begun meanwhile.
  const deal = { seed, draw, variant, replaces: client.open.find(isCasual)?.id ?? null };
  const { view } = await sendUntilAnswered(() => client.deal(deal), signal);
  const attempt = { game: id, attempt: view.id };
  await retryUntilAnswered(() => api("POST", "/challenges/{game}/attempts", attempt), signal);
  watchChallenges();
  return view.id;
}

/** Goes to the table with a fresh deal, unless a game is waiting there. @param {Challenge} challenge */
export async function playNewDeal({ draw, variant }) {
  await client.start();
  if (client.game?.view.status !== "playing") {
    const kind = variant === "standard" ? "winnable" : "random";
    // If this fails, the table has its own New game, which says why.
    await client.deal({ draw, kind, variant }).catch(() => {});
  }
  navigate("/");
}
