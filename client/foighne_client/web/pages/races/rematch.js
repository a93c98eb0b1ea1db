// Taking people along to a rematch.

import { client } from "../../games/client.js";
import { announce } from "../../shell/announcer.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";

/** @import { RaceView } from "../../generated/wire" */

let stopWaiting = () => {};

/** @param {string} id */
export async function goToRematch(id) {
  await navigate(`/race/${id}`);
  announce(t("race.said.rematch"));
}

/** Keeps listening for a rematch while the player watches this race's replays. @param {RaceView} view */
export function awaitRematchAtReplays({ id, players, rematch }) {
  stopWaiting();
  if (rematch) return;
  stopWaiting = client.onFrame("race", ({ race }) => {
    if (race.id !== id || !race.rematch) return;
    stopWaiting();
    const atReplay = players.some(({ game }) => location.pathname === `/replay/${game}`);
    if (atReplay) goToRematch(race.rematch);
  });
}
