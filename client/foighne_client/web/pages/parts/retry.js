// Seeing a request through a lost reply. The server may have acted on it, so to give up with
// "cannot be reached" would leave the player with a duel or a race that they know nothing of.

import { client } from "../../games/client.js";
import { Refusal } from "../../net/api.js";

const RETRY_MS = 500;

/**
 * Asks again for as long as the server cannot be reached, or until `signal` ends the wait.
 * @template Answer
 * @param {() => Promise<Answer>} ask must be safe to repeat
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function retryUntilAnswered(ask, signal) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (signal?.aborted) throw error;
    }
  }
}

/**
 * The same, for a command on the socket. If the link is already known to be down, nothing can have
 * been sent, so that is refused at once.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {AbortSignal} signal
 */
export const sendUntilAnswered = (ask, signal) =>
  client.connection === "away" ? ask() : retryUntilAnswered(ask, signal);
