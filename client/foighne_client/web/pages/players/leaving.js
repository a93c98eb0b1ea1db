// Requests after which this browser is no longer the player's: signing out, and erasure.

import { api, Refusal } from "../../net/api.js";
import { retryUntilAnswered } from "../parts/retry.js";

/** This browser's player, or null. Unlike `client.start`, it makes no guest. */
export const signedIn = () => api("GET", "/me").catch(nullIfSignedOut);

/** @param {{id: string} | null} player */
export const signOut = (player) => untilGone(player, () => api("POST", "/me/sign-out"));

/** @param {{id: string}} player */
export const erase = (player) => untilGone(player, () => api("DELETE", "/me"));

/**
 * If the request's reply is lost, this waits for the link, and sends it once more if the player is
 * still here.
 * @param {{id: string} | null} player
 * @param {() => Promise<unknown>} send
 */
async function untilGone(player, send, tries = 2) {
  try {
    await send();
  } catch (error) {
    const isUnanswered = error instanceof Refusal && error.code === "offline";
    if (!isUnanswered) throw error;
    // By now the page may have reconnected as a new guest.
    const now = await retryUntilAnswered(signedIn);
    if (!now || now.id !== player?.id) return;
    if (tries === 1) throw error;
    await untilGone(player, send, tries - 1);
  }
}

/** @param {unknown} error */
export function nullIfSignedOut(error) {
  if (error instanceof Refusal && error.code === "unauthorized") return null;
  throw error;
}
