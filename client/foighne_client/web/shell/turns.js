// Turns on a shared device. Each change of player stores a new mark, which other tabs follow.

import { client } from "../games/client.js";
import { Listeners } from "../games/listeners.js";
import { loadSnapshot } from "../games/storage.js";

const KEY = "foighne.turn";
/** Longer than any page takes to load, so that the old one does not reconnect as a new guest. */
export const STAY_OFFLINE_MS = 60_000;

/** Emits when "Switch player" is pressed. @type {Listeners<void>} */
export const switchRequests = new Listeners();

/** Null on a device that is not shared, and "" on one where nobody has switched yet. */
function mark() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export const isShared = () => mark() !== null;

const tellStyles = () => document.documentElement.classList.toggle("shared", isShared());

/** @param {string | null} value */
export function setMark(value) {
  try {
    if (value === null) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, value);
  } catch {
    // With storage blocked, there is nothing to leave behind either.
  }
  tellStyles();
}

/** Empties the page, and loads another afresh, so that nothing stays in memory. @param {string} url */
export function leaveFor(url) {
  document.body.replaceChildren();
  location.replace(url);
}

/** Leaves when the turn ends. A tab that is asleep, or kept for Back, gets no `storage` event. */
export function followTurns() {
  const mine = mark();
  tellStyles();
  for (const event of ["storage", "visibilitychange", "pageshow"])
    addEventListener(event, () => {
      const isLeaving = event !== "pageshow" && !document.body.firstChild;
      if (!mark() || mark() === mine || isLeaving) return;
      // This tab may have stored something after the other one cleared it all.
      const owner = loadSnapshot()?.player.id;
      if (!owner || owner === client.player?.id) client.forget(STAY_OFFLINE_MS);
      leaveFor("/login");
    });
}
