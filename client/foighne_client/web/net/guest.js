import { api, cookiesRefused, Refusal } from "./api.js";

/**
 * Creates a guest player, unless this browser's cookie already names a player. Says whether it did.
 * @param {{keepsCookies: boolean, timeout: number}} options
 */
export async function ensurePlayer({ keepsCookies, timeout }) {
  // A first visit goes straight to the check under the lock, which saves a round trip.
  if (hasVisited() && (await isKnown(timeout))) return false;
  const lock = await lockTabs().catch(() => null);
  try {
    if (await isKnown(timeout)) return false;
    if (!keepsCookies) throw cookiesRefused();
    await api("POST", "/players", {});
    return true;
  } finally {
    lock?.close();
  }
}

function hasVisited() {
  try {
    return localStorage.length > 0;
  } catch {
    // Storage is blocked, so there is no telling.
    return true;
  }
}

/** @param {number} timeout */
async function isKnown(timeout) {
  try {
    await api("GET", "/me", null, { timeout });
    return true;
  } catch (error) {
    if (error instanceof Refusal && error.code === "unauthorized") return false;
    throw error;
  }
}

/**
 * A lock across tabs, so that two new tabs do not each create a player. Closing it releases it.
 * Plain HTTP has no Web Locks, so this uses IndexedDB: only one tab can make each upgrade of a
 * database, and the next upgrade waits until that tab has closed the database.
 */
async function lockTabs() {
  for (let version = 1; ; ) {
    const request = indexedDB.open("foighne-lock", version);
    let ours = false;
    request.onupgradeneeded = () => {
      ours = true;
    };
    await new Promise((done) => {
      request.onsuccess = request.onerror = done;
    });
    if (ours && !request.error) return request.result;
    if (!request.error) request.result.close();
    else if (request.error.name !== "VersionError") throw request.error;
    version += 1;
  }
}
