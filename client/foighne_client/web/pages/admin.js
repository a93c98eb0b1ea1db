// The admin dashboard. It never starts the game client, so that a visit creates no player.

import { api } from "../net/api.js";
import { choice } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { refresh, replaceUrl, setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { overview } from "./admin/overview.js";
import { findPlayers } from "./admin/players.js";
import { races } from "./admin/races.js";
import { results } from "./admin/results.js";
import {
  adminApi,
  forgetToken,
  hasToken,
  signIn,
  takeTokenFromAddress,
  wasRefused,
} from "./admin/session.js";
import { AsyncView } from "./parts/async-view.js";
import { panel } from "./parts/blocks.js";
import { shortForm, VERBATIM } from "./parts/form.js";

/**
 * What each tab is given. `filters` come from the URL's query, and `setFilters` updates it.
 * @typedef {object} AdminContext
 * @property {AbortSignal} signal
 * @property {import("../generated/wire").Site} site
 * @property {Record<string, string>} filters
 * @property {(change: Record<string, string>) => void} setFilters
 */

/** @type {Record<string, (context: AdminContext) => import("../shell/dom.js").Child>} */
const VIEWS = { overview, results, players: findPlayers, races };

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { query, signal }) {
  takeTokenFromAddress();
  addEventListener("hashchange", () => takeTokenFromAddress() && refresh(), { signal });
  setTitle(t("admin.title"));
  root.classList.add("admin", "stack");
  const heading = h("h1", {}, t("admin.title"));
  if (!hasToken()) return void fill(root, heading, signInPanel());

  const content = new AsyncView(signal, "admin");
  const signOut = h("button", { onclick: forgetToken }, t("admin.lock"));
  fill(root, h("div", { class: "page-head" }, heading, signOut), content.element);
  content.load(
    () => Promise.all([api("GET", "/site"), adminApi("GET", "/admin/online", { limit: 1 })]),
    ([site]) => dashboard(site, query, signal),
  );
}

function signInPanel() {
  const input = { ...VERBATIM, type: "password", autocomplete: "current-password" };
  const element = panel(
    t("admin.gate"),
    wasRefused() && h("p", { class: "notice bad" }, t("admin.refused.unauthorized")),
    h("p", { class: "soft" }, t("admin.gate.body")),
    shortForm(
      { label: t("admin.token"), button: t("admin.gate.go"), input, topic: "admin", primary: true },
      signIn,
    ),
  );
  element.classList.add("sign-in");
  return element;
}

/** @param {AdminContext["site"]} site @param {URLSearchParams} query @param {AbortSignal} signal */
function dashboard(site, query, signal) {
  const names = Object.keys(VIEWS);
  const first = names.find((name) => name === query.get("view")) ?? names[0];
  const body = h("div", { class: "stack" });
  /** @type {Record<string, string>} */
  let shown = {};
  let lifetime = new AbortController();
  signal.addEventListener("abort", () => lifetime.abort());
  const updateUrl = () => {
    const chosen = Object.entries(shown).filter(([, value]) => value);
    replaceUrl(`/admin?${new URLSearchParams(chosen)}`);
  };
  /** @param {string} view @param {Record<string, string>} filters */
  const show = (view, filters) => {
    lifetime.abort();
    lifetime = new AbortController();
    /** @type {AdminContext["setFilters"]} */
    const setFilters = (change) => {
      Object.assign(filters, change);
      updateUrl();
    };
    shown = filters;
    fill(body, VIEWS[view]({ signal: lifetime.signal, site, filters, setFilters }));
  };
  show(first, Object.fromEntries(query));
  const tabs = choice(
    t("admin.views"),
    names.map((name) => [name, t(`admin.${name}`)]),
    first,
    // The dates belong to the whole dashboard. Other filters belong to their tab.
    (view) => {
      shown = { view, from: shown.from, to: shown.to };
      // The address changes first, so that the new tab's list starts at its first page.
      updateUrl();
      show(view, shown);
    },
  );
  return [h("div", { class: "filters views" }, tabs), body];
}
