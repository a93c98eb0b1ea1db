// Exporting everything of the player's. The browser saves the file as it arrives, however large it
// is, but tells the page nothing. So the page checks beforehand what the server could refuse.

import { MAX_EXPORTS_A_MINUTE } from "../../generated/constants.js";
import { api, Refusal } from "../../net/api.js";
import { saveFrom } from "../parts/download.js";

const MINUTE_MS = 60_000;

/** When this tab started its latest exports. @type {number[]} */
let startedAt = [];

/** Hands the download to the browser. Rejects with a Refusal if it is known that it would fail. */
export async function startExport() {
  startedAt = startedAt.filter((at) => Date.now() - at < MINUTE_MS);
  if (startedAt.length >= MAX_EXPORTS_A_MINUTE)
    throw new Refusal({ code: "rate_limited", message: "Too many exports." });
  // Fails if the server is away, or no longer knows this player.
  await api("GET", "/me");
  saveFrom("foighne-export.json", "/api/v1/me/export");
  startedAt.push(Date.now());
}
