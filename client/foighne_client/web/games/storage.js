// What the page keeps of its games in localStorage. See docs/offline.md for the format.

export const PREFIX = "foighne.games.";
const FORMAT = 1;

/**
 * @param {string} name
 * @returns {any} null if it is missing, damaged or of a later format
 */
export function recall(name) {
  try {
    const { format, value } = JSON.parse(localStorage.getItem(PREFIX + name) ?? "");
    return format === FORMAT ? value : null;
  } catch {
    return null;
  }
}

/**
 * Keeps a value, or removes it for null. Says whether the browser allowed it.
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, value }));
    return true;
  } catch {
    return false;
  }
}

export function keptNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
