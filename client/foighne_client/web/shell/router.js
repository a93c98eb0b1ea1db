// Shows the page that the address names, and follows links without reloading.

import { Listeners } from "../games/listeners.js";
import { PAGES } from "../generated/constants.js";
import { api } from "../net/api.js";
import { bar } from "./bar.js";
import { fill, h, set } from "./dom.js";
import { onSettings } from "./settings.js";
import { followLanguage, language, t, wantedLanguage } from "./text.js";

/** @typedef {{params: Record<string, string>, query: URLSearchParams, signal: AbortSignal}} Visit */
/** @typedef {(root: HTMLElement, visit: Visit) => Promise<(() => void) | void>} Mount */
/** @typedef {(typeof PAGES)[number][1] | "lost"} PageName */
/** @typedef {Record<PageName, () => Promise<{mount: Mount}>>} Loaders */

/** @type {{container: HTMLElement, loaders: Loaders}} */
let site;
/** Aborted when the mounted page is replaced. */
let leaving = new AbortController();
/** The address that was last asked for. */
let shown = "";
/** The address of the page that is mounted. It lags behind `shown` while the next one loads. */
let mounted = "";
let navigations = 0;

/** Emits when a page or a language cannot be fetched, and so the screen has stayed as it was. @type {Listeners<void>} */
export const loadFailures = new Listeners();

/** @param {HTMLElement} container @param {Loaders} loaders */
export function startRouter(container, loaders) {
  site = { container, loaders };
  new MutationObserver(nameScreen).observe(container, { childList: true, subtree: true });
  addEventListener("popstate", () => here() !== shown && refresh());
  addEventListener("click", followLink);
  onSettings(changeLanguage);
  refresh();
}

async function changeLanguage() {
  const before = language;
  const wanted = wantedLanguage();
  if (wanted === before) return;
  await followLanguage();
  if (language !== before) refresh();
  else if (wanted === wantedLanguage()) loadFailures.emit();
}

/** @param {string} url @param {{replace?: boolean}} [options] */
export function navigate(url, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", withLanguage(url));
  return refresh();
}

/**
 * Changes the address and leaves the page as it is. A new address usually means new filters, so
 * what `remember` noted is dropped unless `keepState` is set.
 * @param {string} url
 * @param {{keepState?: boolean}} [options]
 */
export function replaceUrl(url, { keepState = false } = {}) {
  const next = withLanguage(url);
  history.replaceState(keepState || next.href === location.href ? history.state : null, "", next);
  shown = mounted = here();
}

/**
 * Notes a value in this entry of the browser's history, so that it survives Back and a reload.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  // While the next page loads, the entry is already that page's.
  if (mounted === here()) history.replaceState({ ...history.state, [key]: value }, "");
}

/** What `remember` noted in this entry of the history, if anything. @param {string} key */
export function recall(key) {
  return history.state?.[key];
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Foighne`;
}

/** Mounts the page that the address names, replacing the one on show. */
export async function refresh() {
  const first = !shown;
  shown = here();
  const navigation = ++navigations;
  for (const dialog of document.querySelectorAll("dialog"))
    if (!dialog.matches(".loss")) dialog.close();
  const path = location.pathname.replace(/(.)\/$/, "$1");
  const [pattern, name] = PAGES.find(([route]) => route.test(path)) ?? [/^/, "lost"];
  const params = Object.fromEntries(
    Object.entries(pattern.exec(path)?.groups ?? {}).flatMap(([key, value]) =>
      value === undefined ? [] : [[key, decode(value)]],
    ),
  );
  // The present page stays alive until the next has arrived, since it may never do so.
  const loading = Promise.all([site.loaders[name](), followLanguage()]);
  const failed = await loading.then(
    () => false,
    () => true,
  );
  if (navigation !== navigations) return;
  if (failed && site.container.querySelector(SCREENS.play)) return stayAtTheTable();
  mounted = shown;
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const root = h("main", { tabindex: -1, class: name !== "home" && "document" });
  const attach = () => fill(site.container, bar(), root);
  try {
    const [page] = await loading;
    if (signal.aborted) return;
    attach();
    scrollTo(0, 0);
    const cleanUp = await page.mount(root, {
      params,
      query: new URLSearchParams(location.search),
      signal,
    });
    if (signal.aborted) return cleanUp?.();
    signal.addEventListener("abort", () => cleanUp?.());
    if (!first && document.activeElement === document.body) root.focus({ preventScroll: true });
  } catch (error) {
    if (signal.aborted) return;
    reportError(error);
    root.className = "document";
    const again = h("button", { onclick: () => location.reload() }, t("shell.retry"));
    fill(root, h("h1", {}, t("shell.broken")), again);
    attach();
  }
}

/** Keeps the game on screen when the page that was asked for cannot be loaded. */
async function stayAtTheTable() {
  const wanted = location.href;
  const navigation = navigations;
  replaceUrl(mounted);
  try {
    await api("GET", "/site", null, { timeout: 2000 });
  } catch {
    return loadFailures.emit();
  }
  // The server is there. Browsers remember a failed `import()`, and an update renames the site's
  // files, so only a full load can help.
  if (navigation === navigations) location.assign(wanted);
}

/** What `data-screen` says, by the first selector that is found in the page. */
const SCREENS = {
  play: ".play",
  race: ".race-scene",
  document: ".document",
  loading: "main:empty",
};

/** Tells the styles which screen and side panel are on show, since Firefox 115 has no `:has()`. */
function nameScreen() {
  const found = Object.entries(SCREENS).find(([, query]) => site.container.querySelector(query));
  const side = site.container.querySelector(".play .side > *")?.className;
  set(document.documentElement, { "data-screen": found?.[0], "data-side": side });
}

function here() {
  return location.pathname + location.search;
}

/** Percent-decodes part of an address. A malformed one is returned unchanged. @param {string} part */
export function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Copies `?lang=` from the present address to the next one. @param {string} url */
function withLanguage(url) {
  const next = new URL(url, location.href);
  const tag = new URLSearchParams(location.search).get("lang");
  if (tag && !next.searchParams.has("lang")) next.searchParams.set("lang", tag);
  return next;
}

/** Opens a link to one of our own pages without a full load. @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.origin !== location.origin || link.target || link.hasAttribute("download")) return;
  if (link.hash && link.pathname + link.search === here()) return;
  if (!PAGES.some(([pattern]) => pattern.test(link.pathname))) return;
  event.preventDefault();
  navigate(link.href);
}
