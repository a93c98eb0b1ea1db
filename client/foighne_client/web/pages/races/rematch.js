// Taking people along to a rematch.

import { client } from "../../games/client.js";
import { announce } from "../../shell/announcer.js";
import { openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";

/**
 * The server takes along those whom it saw at the race. Someone whose link was down has only been
 * invited, so the page accepts for them, in the role that they had.
 * @param {import("./race.js").Race} race
 * @param {AbortSignal} signal
 * @param {boolean} missedEnd whether the race ended while the player's link was down
 */
export async function goToRematch({ view: { id, rematch, role }, me }, signal, missedEnd) {
  if (!rematch) return;
  const type = role === "racer" ? "race_join" : "race_watch";
  const entered = await client.send({ type, race: rematch }).catch(() => null);
  if (signal.aborted || (missedEnd && !entered)) return;
  await navigate(`/race/${rematch}`);
  if (missedEnd && me?.place) tellPlace(id, me);
  else if (entered) announce(t("race.said.rematch"));
}

/** @param {string} race @param {import("../../generated/wire").Racer} me */
function tellPlace(race, { place, status }) {
  openDialog({
    title:
      place === 1 && status === "won"
        ? t("race.youWon")
        : t("race.yourPlace", { place: place ?? 0 }),
    body: h("p", {}, t("race.endedUnseen"), " ", t("race.said.rematch")),
    actions: [
      { label: t("race.seeStandings"), run: () => navigate(`/race/${race}`) },
      { label: t("game.notice.ok"), kind: "primary", focus: true },
    ],
  });
}
