// Play that the server has not heard of, by a player who was signed out from elsewhere, as by a new
// class card. It waits in storage, out of anyone else's reach, and counts if they sign in again.

import { load, save, storedNames } from "./storage.js";

export const SET_ASIDE = "setAside";
const KEPT_MS = 7 * 24 * 3_600_000;
/** The stored names that hold play, and those that hold only its times. */
const PLAY = /^(unsent\.|upload\.|offline$)/;
const TIMES = /^(time\.|clock$)/;

/** Moves the stored play out of use, and says whether there was any. @param {string} player whose it is */
export function setAside(player) {
  const names = storedNames().filter((name) => PLAY.test(name) || TIMES.test(name));
  if (!names.some((name) => PLAY.test(name))) return false;
  const earlier = load(SET_ASIDE);
  const values = earlier?.player === player ? earlier.values : {};
  for (const name of names) values[name] = load(name);
  save(SET_ASIDE, { player, at: Date.now(), values });
  for (const name of names) save(name, null);
  return true;
}

/** Puts this player's play back into use. Another's is deleted once it is too old. @param {string} player */
export function takeBack(player) {
  const waiting = load(SET_ASIDE);
  if (!waiting) return;
  const isTheirs = waiting.player === player;
  if (isTheirs) for (const [name, value] of Object.entries(waiting.values)) save(name, value);
  if (isTheirs || Date.now() - waiting.at > KEPT_MS) save(SET_ASIDE, null);
}

/** Deletes what is set aside if it is this player's. @param {string} player */
export function discard(player) {
  if (load(SET_ASIDE)?.player === player) save(SET_ASIDE, null);
}
