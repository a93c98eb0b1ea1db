import { bar } from "./bar.js";
import { fill, h } from "./dom.js";
import { onSettings } from "./settings.js";
import { followLanguage, language, t, wantedLanguage } from "./text.js";

/** @typedef {{params: Record<string, string>, query: URLSearchParams, signal: AbortSignal}} Visit */
/** @typedef {(root: HTMLElement, visit: Visit) => Promise<(() => void) | void>} Mount */
/** @typedef {() => Promise<{mount: Mount}>} LoadPage */
/** @typedef {[path: RegExp, load: LoadPage]} Route */

/** @type {{container: HTMLElement, routes: Route[], notFound: LoadPage}} */
let site;
let leaving = new AbortController();
let shown = "";

/**
 * @param {HTMLElement} container
 * @param {Route[]} routes the home table first
 * @param {LoadPage} notFound
 */
export function startRouter(container, routes, notFound) {
  site = { container, routes, notFound };
  addEventListener("popstate", () => here() !== shown && refresh());
  addEventListener("click", followLink);
  onSettings(() => wantedLanguage() !== language && refresh());
  refresh();
}

/** @param {string} url @param {{replace?: boolean}} [options] */
export function navigate(url, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", withLanguage(url));
  return refresh();
}

/** Changes the address and leaves the page as it is. @param {string} url */
export function replaceUrl(url) {
  history.replaceState(null, "", withLanguage(url));
  shown = here();
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Foighne`;
}

/** Mounts the page that the address names, afresh. */
export async function refresh() {
  const first = !shown;
  shown = here();
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const path = location.pathname.replace(/(.)\/$/, "$1");
  const route = site.routes.find(([pattern]) => pattern.test(path));
  const [pattern, load] = route ?? [/^/, site.notFound];
  const params = Object.fromEntries(
    Object.entries(pattern.exec(path)?.groups ?? {}).flatMap(([key, value]) =>
      value === undefined ? [] : [[key, decode(value)]],
    ),
  );
  const isHome = route === site.routes[0];
  const root = h("main", { tabindex: -1, class: !isHome && "document" });
  const attach = () => fill(site.container, bar(), root);
  try {
    const [page] = await Promise.all([load(), followLanguage()]);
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

function here() {
  return location.pathname + location.search;
}

/** Part of an address, as it was typed. @param {string} part */
export function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** A language given in the address goes along from page to page. @param {string} url */
function withLanguage(url) {
  const next = new URL(url, location.href);
  const tag = new URLSearchParams(location.search).get("lang");
  if (tag && !next.searchParams.has("lang")) next.searchParams.set("lang", tag);
  return next;
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.origin !== location.origin || link.target || link.hasAttribute("download")) return;
  if (link.hash && link.pathname + link.search === here()) return;
  if (!site.routes.some(([pattern]) => pattern.test(link.pathname))) return;
  event.preventDefault();
  navigate(link.href);
}
