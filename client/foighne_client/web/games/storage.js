// The page's games in localStorage. See docs/offline.md for the format.

/** @import { Client } from "./types" */
/** @import { GameView } from "../generated/wire" */

export const PREFIX = "foighne.games.";
export const SNAPSHOT = "heard";
const FORMAT = 1;

/**
 * @param {string} name
 * @returns {any} null if it is missing, damaged or of a later format
 */
export function load(name) {
  try {
    const { format, value } = JSON.parse(localStorage.getItem(PREFIX + name) ?? "");
    return format === FORMAT ? value : null;
  } catch {
    return null;
  }
}

/**
 * Stores a value, or removes it for null. Says whether the browser allowed it.
 * @param {string} name
 * @param {unknown} value
 */
export function save(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, value }));
    return true;
  } catch {
    return false;
  }
}

/**
 * The state as any tab last stored it, from which the page can start while the server is away.
 * @returns {{player: NonNullable<Client["player"]>, open: Client["open"], game?: GameView} | null}
 */
export const loadSnapshot = () => load(SNAPSHOT);

export function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
