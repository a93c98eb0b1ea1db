// Taking people along to a rematch.

import { client } from "../../games/client.js";
import { announce } from "../../shell/announcer.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";

/**
 * The server takes along those whom it saw at the race. Someone whose link was down has only been
 * invited, so the page accepts for them, in the role that they had.
 * @param {import("./race.js").Race} race
 * @param {AbortSignal} signal
 */
export async function goToRematch({ view: { rematch, role } }, signal) {
  if (!rematch) return;
  const type = role === "racer" ? "race_join" : "race_watch";
  const entered = await client.send({ type, race: rematch }).catch(() => null);
  if (signal.aborted) return;
  await navigate(`/race/${rematch}`);
  if (entered) announce(t("race.said.rematch"));
}
