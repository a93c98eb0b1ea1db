import { client } from "../../games/client.js";
import { h } from "../../shell/dom.js";
import { formatDuration } from "../../shell/format.js";
import { Deadline } from "../parts/deadline.js";

/** How soon to ask again if the page's day ends a little before the server's. */
const SOON_MS = 1000;

/**
 * The time left in the day. `lookAgain` is called when it runs out, and when the link comes back.
 * @param {() => unknown} lookAgain
 * @param {AbortSignal} signal
 */
export function createMidnightClock(lookAgain, signal) {
  const element = h("b", { role: "timer" }, formatDuration(null));
  const show = () => {
    element.textContent = formatDuration(deadline.left);
  };
  const deadline = new Deadline(() => (deadline.left ? show() : lookAgain()), signal);
  signal.addEventListener("abort", client.onFrame("hello", lookAgain));
  /** @param {number} ms */
  const set = (ms) => {
    deadline.set(Math.max(ms, SOON_MS));
    show();
  };
  return { element, set };
}
