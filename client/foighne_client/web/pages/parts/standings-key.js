// The key that reads out who is ahead, in a race or beside a recording.

import { keyName } from "../../shell/key-name.js";
import { settings } from "../../shell/settings.js";

export const STANDINGS_KEY = "l";

/** @param {() => unknown} read @param {AbortSignal} signal */
export function onStandingsKey(read, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { target, ctrlKey, metaKey, altKey, repeat } = event;
    const isTyping = target instanceof Element && target.matches("[type=text], select");
    if (isTyping || ctrlKey || metaKey || altKey || repeat || !settings.shortcuts) return;
    if (keyName(event) === STANDINGS_KEY) read();
  };
  addEventListener("keydown", onKey, { signal });
}
