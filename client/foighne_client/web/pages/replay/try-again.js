// Starts a practice game at the position that a replay is showing.

import { client } from "../../games/client.js";
import { askToLeave, createDealingSign } from "../../play/dealing.js";
import { h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";

/** @param {import("./playback.js").Playback} playback @param {AbortSignal} signal */
export function tryAgainButton(playback, signal) {
  const { seed, draw, variant, moves, status } = playback.game;
  const error = h("p", { class: "fatal", role: "alert", hidden: true });
  const sign = createDealingSign();
  let dealing = false;

  async function onclick() {
    if (dealing) return;
    dealing = error.hidden = true;
    // The last position of a win has nothing left to play, so begin a move before it.
    const played = moves.slice(0, Math.min(playback.at, moves.length - Number(status === "won")));
    try {
      await sign.during(client.start());
      if ((await askToLeave()) === "stay") return;
      await sign.during(client.deal({ seed, draw, variant, moves: played }));
      if (!signal.aborted) navigate("/");
    } catch (refusal) {
      error.hidden = false;
      error.textContent = refusalText(refusal, "game.deal");
    } finally {
      dealing = false;
    }
  }
  return [h("button", { class: "primary", onclick }, t("replay.tryAgain")), sign.element, error];
}
