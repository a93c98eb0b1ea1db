// Waiting for a graded deal, as on a server that has just started for the first time.

import { Refusal } from "../net/api.js";

const RETRY_MS = 1000;
const MOST_TRIES = 120;

/**
 * Asks again for as long as the server says that it is preparing deals. Gives null if `signal`
 * ends the wait.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {() => void} onWait called once, if there is a wait
 * @param {AbortSignal} signal
 */
export async function whenPrepared(ask, onWait, signal) {
  for (let tries = 1; !signal.aborted; tries++) {
    try {
      return await ask();
    } catch (error) {
      const preparing = error instanceof Refusal && error.reason === "preparing";
      if (!preparing || tries === MOST_TRIES) throw error;
    }
    if (tries === 1 && !signal.aborted) onWait();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}
