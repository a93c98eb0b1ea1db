/** The clock, the socket and the window's events. Unit tests pass a fake in its place. */
export const browser = {
  now: () => performance.now(),
  /** @type {(callback: () => void, ms?: number) => number} */
  setTimeout: (callback, ms) => setTimeout(callback, ms),
  clearTimeout: (/** @type {number} */ timer) => clearTimeout(timer),
  openSocket: () => new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/ws`),
  isHidden: () => document.hidden,
  allowsCookies: () => navigator.cookieEnabled,
  /**
   * Listens while capturing, so that the window also gets the document's events.
   * @type {(type: string, listener: (event: any) => void) => void}
   */
  on: (type, listener) => addEventListener(type, listener, true),
};

/** @typedef {typeof browser} Platform */
