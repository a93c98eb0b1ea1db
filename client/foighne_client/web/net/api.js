/** @import { ErrorBody, Routes } from "../generated/wire" */
/** @template Route @typedef {Route extends {reply: infer Reply} ? Reply : never} ReplyOf */
/**
 * A route's arguments. `input` may be left out if none of its fields is required.
 * @template Route, Options
 * @typedef {Route extends {input: infer Input} ? {} extends Input
 *   ? [input?: Input | null, options?: Options]
 *   : [input: Input, options?: Options] : never} ArgumentsOf
 */

const TIMEOUT_MS = 20_000;

/** Why the server, or the page in its place, will not do what was asked. */
export class Refusal extends Error {
  /** @param {Omit<ErrorBody, "code"> & {code: string}} body */
  constructor({ code, message, reason, retry_after_ms }) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.retry_after_ms = retry_after_ms;
  }
}

/** @param {string} [reason] */
export const unreachable = (reason) =>
  new Refusal({ code: "offline", reason, message: "The server cannot be reached." });

export const cookiesRefused = () =>
  new Refusal({ code: "offline", reason: "cookies", message: "The browser refuses the cookie." });

/** Whether a retry could succeed. */
export const isRetryable = (/** @type {{code: string}} */ { code }) =>
  ["offline", "rate_limited", "unavailable"].includes(code);

/**
 * Fills the path's {parameters} from `input`. The remaining fields are the query of a GET, without
 * those that are empty, or else the body.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [input]
 */
function encodeRequest(method, path, input) {
  const fields = new Map(Object.entries(input ?? {}));
  const url = `/api/v1${path}`.replace(/{(\w+)}/g, (_, name) => {
    const value = fields.get(name);
    fields.delete(name);
    return encodeURIComponent(value);
  });
  if (method !== "GET")
    return { url, body: input ? JSON.stringify(Object.fromEntries(fields)) : null };
  const query = `${new URLSearchParams([...fields].filter(([, value]) => (value ?? "") !== ""))}`;
  return { url: query ? `${url}?${query}` : url };
}

/**
 * Calls a route under /api/v1, as in `api("GET", "/games/{id}", { id })`. Resolves with its JSON, a
 * Blob for a file, or null for no body; rejects with a Refusal.
 * @template {keyof Routes} Method
 * @template {keyof Routes[Method] & string} Path
 * @param {Method} method
 * @param {Path} path
 * @param {ArgumentsOf<Routes[Method][Path], {token?: string, timeout?: number}>} rest
 * @returns {Promise<ReplyOf<Routes[Method][Path]>>}
 */
export async function api(method, path, ...rest) {
  const [input, { token, timeout = TIMEOUT_MS } = {}] = rest;
  const { url, body } = encodeRequest(method, path, input);
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  try {
    if (token) headers.set("Authorization", `Bearer ${token}`);
  } catch {
    throw new Refusal({ code: "unauthorized", message: "No token has those characters." });
  }
  // Safari 15 has no AbortSignal.timeout.
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  // A change may have been made even though its reply never came.
  const reason = method === "GET" ? undefined : "unanswered";
  let response;
  let answer;
  try {
    response = await fetch(url, {
      method,
      headers,
      body,
      signal: abort.signal,
    });
    if (response.ok && /\.(csv|svg)$/.test(path)) answer = await response.blob();
    else answer = response.status === 204 ? null : await response.json();
  } catch {
    // What is not JSON comes from a proxy or a wifi portal, not from the server.
    throw unreachable(reason);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  throw answer?.code ? new Refusal(answer) : unreachable(reason);
}
