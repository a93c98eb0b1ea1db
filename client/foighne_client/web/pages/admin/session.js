// The admin token, which lasts as long as the tab, and the calls that carry it.

import { api } from "../../net/api.js";
import { refresh } from "../../shell/router.js";

const KEY = "foighne.admin";
const FORMAT = 1;

let token = readToken();
let refused = false;

export const hasToken = () => token !== "";

/** Whether the server has rejected the token that this tab had. */
export const wasRefused = () => refused;

/** Takes the token from /admin#token=… and removes it from the URL. True if there was one. */
export function takeTokenFromAddress() {
  // URLSearchParams would read a "+" in the token as a space.
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (given === null) return false;
  history.replaceState(null, "", location.pathname + location.search);
  storeToken(given);
  return true;
}

/** @param {string} typed */
export async function signIn(typed) {
  // Accept the whole link that the server prints, as well as the bare token.
  const link = /^\s*https?:\S+\/admin#(token=\S+)/.exec(typed)?.[1].replaceAll("+", "%2B");
  const given = new URLSearchParams(link).get("token") ?? typed.trim();
  await api("GET", "/admin/online", { limit: 1 }, { token: given });
  storeToken(given);
  await refresh();
}

export function forgetToken() {
  storeToken("");
  return refresh();
}

/** `api`, with the admin token. @type {typeof api} */
export const adminApi = (method, path, ...rest) => {
  rest[1] = { ...rest[1], token };
  return api(method, path, ...rest).catch(signOutIfRefused);
};

/** @param {{code: string}} error @returns {never} */
function signOutIfRefused(error) {
  if (error.code === "unauthorized" && token) {
    storeToken("");
    refused = true;
    if (location.pathname.startsWith("/admin")) refresh();
  }
  throw error;
}

/** @param {string} given */
function storeToken(given) {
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
function readToken() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return stored.format === FORMAT && typeof stored.token === "string" ? stored.token : "";
  } catch {
    return "";
  }
}
