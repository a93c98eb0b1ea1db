// How the player stands with today's deal, for the table and for a win.

import { client } from "../games/client.js";
import { api } from "../net/api.js";
import { t } from "../shell/text.js";

/** @import { Calendar } from "../generated/wire" */

/**
 * "Won today · 3 days in a row", for the draw mode with the longer streak.
 * @param {Calendar} calendar
 */
function describe({ today, draw1, draw3 }) {
  const { streak, days } = draw3.streak > draw1.streak ? draw3 : draw1;
  const won = days.some(({ day, streak_win }) => day === today && streak_win);
  const parts = [won && t("daily.wonToday"), streak > 0 && t("daily.run", { count: streak })];
  return { won, text: parts.filter(Boolean).join(" · ") };
}

/** Null if the server cannot be reached. */
export const fetchToday = () => api("GET", "/daily", {}).then(describe, () => null);

/**
 * Keeps the streak up to date in a tab that is left open from one day to the next.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function showStreak(element, signal) {
  async function update() {
    if (signal.aborted || document.hidden || client.connection !== "online") return;
    const today = await fetchToday();
    if (today) element.textContent = today.text;
  }
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener(
    "abort",
    client.onFrame("hello", () => setTimeout(update)),
  );
  update();
}
