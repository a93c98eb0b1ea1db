// Keeps a whole copy of the site, so that it opens with no network. A page gets all its files from
// the version that it opened with, even after a newer one has been installed.

import { PAGES } from "./generated/constants.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The server puts a hash of all the files here, so any change to them makes a new worker.
const VERSION = "__VERSION__";
const COPY = "foighne-copy-";
const CURRENT = COPY + VERSION;
// A pin records which copy an open page uses. Pins are kept in a cache, because the browser may stop
// this worker at any time.
const PINS = "foighne-pins";
// A page is pinned a moment before it is listed as open, so pins are not cleared at once.
const PIN_GRACE_MS = 60_000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate" && PAGES.some(([path]) => path.test(pathname))) {
    event.respondWith(orFromNetwork(openPage(event), request));
    event.waitUntil(sweep());
  } else if (pathname.startsWith("/static/")) {
    const cached = pinned(event.clientId).then((copy) => read(copy, pathname));
    event.respondWith(orFromNetwork(cached, request));
  }
});

async function listFiles() {
  const { version, files } = await (
    await fetch("/static/assets.json", { cache: "no-store" })
  ).json();
  if (version !== VERSION) throw new Error("The server has another version by now.");
  return /** @type {string[]} */ (files);
}

async function install() {
  const urls = ["/", ...(await listFiles())];
  const fresh = !(await caches.has(CURRENT));
  const copy = await caches.open(CURRENT);
  try {
    await copy.addAll(urls.map((url) => new Request(url, { cache: "no-cache" })));
    // Check the version again: a server updated meanwhile would leave a mixture of files.
    await listFiles();
  } catch (error) {
    if (fresh) await caches.delete(CURRENT);
    throw error;
  }
  await worker.skipWaiting();
}

async function activate() {
  await worker.clients.claim();
  for (const { id } of await worker.clients.matchAll()) {
    if (!(await readPin(id))) await pin(id);
  }
  await sweep();
}

/** @param {FetchEvent} event */
async function openPage({ resultingClientId }) {
  // Safari 15 gives no id here, so its page is pinned when it first asks for a file.
  // A full disk must not keep the page from opening.
  if (resultingClientId) await pin(resultingClientId).catch(() => {});
  return read(CURRENT, "/");
}

/**
 * @param {string} cacheName
 * @param {string} path
 */
function read(cacheName, path) {
  return caches.match(path, { cacheName, ignoreVary: true });
}

/**
 * A cache that cannot be read must not take the site down with it.
 * @param {Promise<Response | undefined>} cached
 * @param {Request} request
 */
async function orFromNetwork(cached, request) {
  return (await cached.catch(() => null)) ?? fetch(request);
}

/** @param {string} page */
async function pin(page) {
  const pins = await caches.open(PINS);
  await pins.put(`/${page}`, new Response(JSON.stringify({ copy: CURRENT, at: Date.now() })));
}

/**
 * @param {string} page
 * @returns {Promise<{copy: string, at: number} | undefined>}
 */
async function readPin(page) {
  return (await caches.match(`/${page}`, { cacheName: PINS }))?.json();
}

/** The copy that a page uses. @param {string} page */
async function pinned(page) {
  const found = await readPin(page);
  if (page && !found) await pin(page).catch(() => {});
  return found?.copy ?? CURRENT;
}

/** Drops the pins of closed pages, and the older copies that no page uses. */
async function sweep() {
  const pins = await caches.open(PINS);
  const open = (await worker.clients.matchAll({ includeUncontrolled: true })).map(({ id }) => id);
  const used = new Set([CURRENT]);
  for (const key of await pins.keys()) {
    const page = new URL(key.url).pathname.slice(1);
    const found = await readPin(page);
    if (found && (open.includes(page) || Date.now() - found.at < PIN_GRACE_MS))
      used.add(found.copy);
    else await pins.delete(key);
  }
  const names = await caches.keys();
  // A copy that no pin names may be the one that a newer worker is filling.
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of names) {
    if (name.startsWith(COPY) && !used.has(name)) await caches.delete(name);
  }
}
