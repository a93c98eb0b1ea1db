const TIMEOUT_MS = 20_000;

/** Why the server, or the page in its place, will not do what was asked. */
export class Refusal extends Error {
  /** @param {import("../games/types").Refusal} body */
  constructor({ code, message, reason, retry_after_ms }) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.retry_after_ms = retry_after_ms;
  }
}

export const unreachable = () =>
  new Refusal({ code: "offline", message: "The server cannot be reached." });

/** Whether a retry could succeed. */
export const isRetryable = (/** @type {Record<string, any>} */ { code }) =>
  ["offline", "rate_limited", "unavailable"].includes(code);

/**
 * Calls a route under /api/v1. Resolves with its JSON, or null for none; rejects with a Refusal.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {{token?: string, timeout?: number}} [options]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, { token, timeout = TIMEOUT_MS } = {}) {
  const headers = new Headers();
  if (body != null) headers.set("Content-Type", "application/json");
  try {
    if (token) headers.set("Authorization", `Bearer ${token}`);
  } catch {
    throw new Refusal({ code: "unauthorized", message: "No token has those characters." });
  }
  // Safari 15 has no AbortSignal.timeout.
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  let response;
  let answer;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      headers,
      body: body == null ? null : JSON.stringify(body),
      signal: abort.signal,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    // What is not JSON comes from a proxy or a wifi portal, not from the server.
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  throw answer?.code ? new Refusal(answer) : unreachable();
}
