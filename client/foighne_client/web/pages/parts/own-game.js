// For the pages that show one of the player's own games by its address.

import { client } from "../../games/client.js";
import { navigate } from "../../shell/router.js";

/**
 * Goes to `path` if another tab signs out, since the game on show is then someone else's.
 * @param {string} path
 * @param {AbortSignal} signal
 */
export function leaveOnSignOut(path, signal) {
  const owner = client.player?.id;
  const stop = client.subscribe(() => client.player?.id !== owner && navigate(path));
  signal.addEventListener("abort", stop);
}
