// The hashes that this browser saw while their seeds were secret. Only such a hash shows that a
// deal was fixed: one that arrives with its seed could have been worked out from any seed.

import { load, save } from "../games/storage.js";

const NAME = "hashes";
const GAMES_REMEMBERED = 100;

/** Pairs of a game's id and its hash, oldest first. @returns {string[][]} */
function noted() {
  const stored = load(NAME);
  return Array.isArray(stored) ? stored.filter(Array.isArray) : [];
}

/** @param {string} game @returns {string | undefined} */
export const notedHash = (game) => noted().find(([id]) => id === game)?.[1];

/** The first hash noted for a game stands. @param {{id: string, seed: string | null, seed_sha256: string}} view */
export function noteHash({ id, seed, seed_sha256 }) {
  if (!seed && !notedHash(id)) save(NAME, [...noted(), [id, seed_sha256]].slice(-GAMES_REMEMBERED));
}
