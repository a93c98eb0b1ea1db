// Requests after which this browser is no longer the player's: signing out, and erasure.

import { api, Refusal } from "../../net/api.js";
import { retryUntilAnswered } from "../parts/retry.js";

/** This browser's player, or null. Unlike `client.start`, it makes no guest. */
export const signedIn = () => api("GET", "/me").catch(nullIfSignedOut);

/**
 * Waits for such a request. If its reply is lost, it has worked if the player is no longer here,
 * which cannot be known until the link is back.
 * @param {{id: string} | null} player
 * @param {Promise<unknown>} request
 */
export async function untilGone(player, request) {
  try {
    await request;
  } catch (error) {
    const isUnanswered = error instanceof Refusal && error.code === "offline";
    if (!isUnanswered) throw error;
    // By now the page may have reconnected as a new guest.
    const now = await retryUntilAnswered(signedIn);
    if (now && now.id === player?.id) throw error;
  }
}

/** @param {unknown} error */
export function nullIfSignedOut(error) {
  if (error instanceof Refusal && error.code === "unauthorized") return null;
  throw error;
}
