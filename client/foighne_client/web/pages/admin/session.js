// The admin token, which lasts as long as the tab, and the calls that carry it.

import { api, Refusal, unreachable } from "../../net/api.js";
import { refresh } from "../../shell/router.js";

const KEY = "foighne.admin";
const FORMAT = 1;
const CSV_PATIENCE_MS = 120_000;

let token = recall();
let refused = false;

export const hasToken = () => token !== "";

/** Whether the server has turned down the token that this tab had. */
export const wasRefused = () => refused;

/** From /admin#token=…, leaving no trace of it in the address bar. Says whether there was one. */
export function takeTokenFromAddress() {
  // A plus in a token is a plus, not a space.
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (given === null) return false;
  history.replaceState(null, "", location.pathname + location.search);
  remember(given);
  return true;
}

/** @param {string} typed */
export async function signIn(typed) {
  // The link that the server prints is as good as its token.
  const link = /^\s*https?:\S+\/admin#(token=\S+)/.exec(typed)?.[1].replaceAll("+", "%2B");
  const given = new URLSearchParams(link).get("token") ?? typed.trim();
  await api("GET", "/admin/online?limit=1", null, { token: given });
  remember(given);
  await refresh();
}

export function forgetToken() {
  remember("");
  return refresh();
}

/** @param {string} method @param {string} path under /admin @param {unknown} [body] */
export function ask(method, path, body) {
  return api(method, `/admin${path}`, body, { token }).catch(lockIfRefused);
}

/** @param {string} path under /admin @returns {Promise<Blob>} */
export async function fetchCsv(path) {
  const options = {
    headers: { Authorization: `Bearer ${token}` },
    signal: AbortSignal.timeout(CSV_PATIENCE_MS),
  };
  const cutOff = () => Promise.reject(unreachable());
  const response = await fetch(`/api/v1/admin${path}`, options).catch(cutOff);
  if (response.ok) return response.blob().catch(cutOff);
  return lockIfRefused(new Refusal(await response.json().catch(cutOff)));
}

/** @param {Refusal} error @returns {never} */
function lockIfRefused(error) {
  if (error.code === "unauthorized" && token) {
    remember("");
    refused = true;
    if (location.pathname.startsWith("/admin")) refresh();
  }
  throw error;
}

/** @param {string} given */
function remember(given) {
  token = given;
  refused = false;
  try {
    if (token) sessionStorage.setItem(KEY, JSON.stringify({ format: FORMAT, token }));
    else sessionStorage.removeItem(KEY);
  } catch {
    // Storage is blocked: the token lasts until a reload.
  }
}

/** @returns {string} */
function recall() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return kept.format === FORMAT && typeof kept.token === "string" ? kept.token : "";
  } catch {
    return "";
  }
}
