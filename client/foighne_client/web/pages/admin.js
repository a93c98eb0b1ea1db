// The host's dashboard. It never starts the client, so that looking in makes no player.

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
  ask,
  forgetToken,
  hasToken,
  signIn,
  takeTokenFromAddress,
  wasRefused,
} from "./admin/session.js";
import { panel } from "./parts/blocks.js";
import { shortForm, VERBATIM } from "./parts/form.js";
import { search } from "./parts/paged.js";
import { Slot } from "./parts/slot.js";

/**
 * What a view is given. `filters` are those in the address, and `keep` changes them there.
 * @typedef {object} Desk
 * @property {AbortSignal} signal
 * @property {{today: string, timezone: string}} site
 * @property {Record<string, string>} filters
 * @property {(change: Record<string, string>) => void} keep
 */

/** @type {Record<string, (desk: Desk) => import("../shell/dom.js").Child>} */
const VIEWS = { overview, results, players: findPlayers, races };

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { query, signal }) {
  takeTokenFromAddress();
  addEventListener("hashchange", () => takeTokenFromAddress() && refresh(), { signal });
  setTitle(t("admin.title"));
  root.classList.add("admin", "stack");
  const heading = h("h1", {}, t("admin.title"));
  if (!hasToken()) return void fill(root, heading, gate());

  const slot = new Slot(signal, "admin");
  const lock = h("button", { onclick: forgetToken }, t("admin.lock"));
  fill(root, h("div", { class: "page-head" }, heading, lock), slot.element);
  slot.load(
    () => Promise.all([api("GET", "/site"), ask("GET", "/online?limit=1")]),
    ([site]) => dashboard(site, query, signal),
  );
}

function gate() {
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
  element.classList.add("gate");
  return element;
}

/** @param {Desk["site"]} site @param {URLSearchParams} query @param {AbortSignal} signal */
function dashboard(site, query, signal) {
  const names = Object.keys(VIEWS);
  const first = names.find((name) => name === query.get("view")) ?? names[0];
  const body = h("div", { class: "stack" });
  let leaving = new AbortController();
  signal.addEventListener("abort", () => leaving.abort());
  /** @param {string} view @param {Record<string, string>} filters */
  const show = (view, filters) => {
    leaving.abort();
    leaving = new AbortController();
    /** @type {Desk["keep"]} */
    const keep = (change) => replaceUrl(`/admin?${search(Object.assign(filters, change))}`);
    fill(body, VIEWS[view]({ signal: leaving.signal, site, filters, keep }));
  };
  show(first, Object.fromEntries(query));
  const tabs = choice(
    t("admin.views"),
    names.map((name) => [name, t(`admin.${name}`)]),
    first,
    (view) => {
      replaceUrl(`/admin?view=${view}`);
      show(view, { view });
    },
  );
  return [h("div", { class: "filters views" }, tabs), body];
}
