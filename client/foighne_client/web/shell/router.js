import { bar } from "./bar.js";
import { fill, h, loadStyle } from "./dom.js";
import { onSettings } from "./settings.js";
import { followLanguage, language, loadText, t, wantedLanguage } from "./text.js";

/** @typedef {{params: Record<string, string>, query: URLSearchParams, signal: AbortSignal}} Visit */
/** @typedef {(root: HTMLElement, visit: Visit) => Promise<(() => void) | void>} Mount */

/** Each path, and its module in pages/. @type {[RegExp, string][]} */
const ROUTES = [
  [/^\/(deal\/(?<seed>.*))?$/, "home"],
  [/^\/help$/, "help"],
  [/^\/stats$/, "stats"],
  [/^\/leaderboard$/, "leaderboard"],
  [/^\/replay\/(?<game>[^/]+)$/, "replay"],
  [/^\/account$/, "account"],
  [/^\/admin$/, "admin"],
  [/^\/daily$/, "daily"],
  [/^\/race(\/(?<race>[^/]+))?$/, "race"],
];

let leaving = new AbortController();
let shown = "";

export function startRouter() {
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
  const [pattern, name] = ROUTES.find(([route]) => route.test(path)) ?? [/^/, "lost"];
  const params = Object.fromEntries(
    Object.entries(pattern.exec(path)?.groups ?? {}).flatMap(([key, value]) =>
      value === undefined ? [] : [[key, decode(value)]],
    ),
  );
  const root = h("main", { tabindex: -1, class: name !== "home" && "document" });
  const attach = () => fill(/** @type {Element} */ (document.getElementById("page")), bar(), root);
  try {
    const [page] = await Promise.all([
      /** @type {Promise<{mount: Mount}>} */ (import(`../pages/${name}.js`)),
      followLanguage().then(() => loadText("shell")),
      name !== "home" && loadStyle("document"),
    ]);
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
  if (!ROUTES.some(([route]) => route.test(link.pathname))) return;
  event.preventDefault();
  navigate(link.href);
}
