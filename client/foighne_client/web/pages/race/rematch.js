// Taking people along to a rematch.

import { client } from "../../games/client.js";
import { announce } from "../../shell/announcer.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";

/** @import { RaceView } from "./types" */

let stopWaiting = () => {};

/** @param {string} id */
export async function goToRematch(id) {
  await navigate(`/race/${id}`);
  announce(t("race.said.rematch"));
}

/** The standings invite people to the replays, where they would miss the next start. @param {RaceView} view */
export function awaitRematchAtReplays({ id, players, rematch }) {
  stopWaiting();
  if (rematch) return;
  stopWaiting = client.onFrame("race", (frame) => {
    const { race } = /** @type {{race: RaceView}} */ (frame);
    if (race.id !== id || !race.rematch) return;
    stopWaiting();
    const atReplay = players.some(({ game }) => location.pathname === `/replay/${game}`);
    if (atReplay) goToRematch(race.rematch);
  });
}
