import { client } from "../../games/client.js";
import { h } from "../../shell/dom.js";
import { formatDuration } from "../../shell/format.js";
import { Deadline } from "../parts/deadline.js";

/** The shortest wait before a refetch, if the page reaches midnight just before the server. */
const MIN_WAIT_MS = 1000;

/**
 * Counts down to midnight. `refetch` is called at zero, and on reconnecting.
 * @param {() => unknown} refetch
 * @param {AbortSignal} signal
 */
export function createMidnightClock(refetch, signal) {
  const element = h("b", { role: "timer" }, formatDuration(null));
  const show = () => {
    element.textContent = formatDuration(deadline.left);
  };
  const deadline = new Deadline(() => (deadline.left ? show() : refetch()), signal);
  signal.addEventListener("abort", client.onFrame("hello", refetch));
  /** @param {number} ms */
  const set = (ms) => {
    deadline.set(Math.max(ms, MIN_WAIT_MS));
    show();
  };
  return { element, set };
}
