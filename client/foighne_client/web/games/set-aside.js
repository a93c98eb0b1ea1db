// Play that the server has not heard of, by a player who was signed out from elsewhere, as by a new
// class card. It waits in storage, and counts if that player is the next to sign in with a code.

import { UNSENT } from "./online.js";
import { TIME } from "./playing-time.js";
import { load, loadSnapshot, save, storedNames } from "./storage.js";

const SET_ASIDE = "setAside";

/**
 * Takes the unsent moves out of use, since the server would refuse them from any other player.
 * Says whether there were any.
 * @param {string} player whose they are
 */
export function setAside(player) {
  const names = storedNames();
  if (!names.some((name) => name.startsWith(UNSENT))) return false;
  const moved = names.filter((name) => name.startsWith(UNSENT) || name.startsWith(TIME));
  save(SET_ASIDE, { player, values: moved.map((name) => [name, load(name)]) });
  for (const name of moved) save(name, null);
  return true;
}

/** Puts this player's unsent moves back into use. @param {string} player */
export function takeBack(player) {
  const waiting = load(SET_ASIDE);
  if (waiting?.player !== player) return;
  for (const [name, value] of waiting.values) save(name, value);
  save(SET_ASIDE, null);
}

/**
 * Clears the storage as its player leaves, except for play that may yet be counted.
 * @param {string} [next] the player who has just signed in, if one has
 */
export function clearStorage(next) {
  const leaving = loadSnapshot()?.player.id;
  if (next && next === leaving) setAside(next);
  for (const name of storedNames()) {
    const value = load(name);
    // An offline game and moves set aside name their player, and an upload does so in its `game`.
    const owner = value?.game?.player ?? value?.player;
    const isKept = typeof owner === "string" && (next ? owner === next : owner !== leaving);
    if (!isKept) save(name, null);
  }
}
