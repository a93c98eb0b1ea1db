// The coach's review of a game: how it was lost, how well it was played, and its mistakes.

import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { AsyncView } from "../parts/async-view.js";
import { panel } from "../parts/blocks.js";
import { chancesPlot } from "./chances.js";
import { betterMove, playedMove } from "./mistakes.js";
import { tryAgainButton } from "./try-again.js";

/** @import { GameReview, ReviewedMistake } from "../../generated/wire" */
/** @import { Playback } from "./playback.js" */

/**
 * @param {Playback} playback
 * @param {AbortSignal} signal
 * @param {boolean} toMistake whether to go to where the game went wrong, as soon as that is known
 */
export function reviewPanel(playback, signal, toMistake) {
  const content = new AsyncView(signal, "replay");
  content.load(
    () => fetchReview(playback.game.id, signal),
    (review) => {
      if (!review) return h("p", { class: "soft" }, t("replay.noSolver"));
      playback.setReview(review);
      const { chances, accuracy, lost_by, lost_at, mistakes } = review;
      const verdict = lost_by && t(`replay.lostBy.${lost_by}`, { number: lost_at ?? 0 });
      const turningPoint = lost_at ? lost_at - 1 : lost_by === "leaving" ? playback.length : 0;
      // Someone who has begun to step through the game is left where they are.
      if (toMistake && turningPoint && !playback.at) playback.go(turningPoint);
      // With no move to mark on the table, the answer is here, which on a phone is out of sight.
      if (toMistake && !lost_at)
        requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
      if (verdict) announce(verdict);
      if (!chances.length) return h("p", {}, verdict, " ", t("replay.houseRules"));
      const rows = mistakes.map((mistake) => h("li", {}, mistakeButton(playback, mistake)));
      return [
        verdict && h("p", { class: "verdict" }, verdict),
        chancesPlot(playback, review),
        accuracy !== null && h("p", {}, t("replay.accuracy", { percent: accuracy })),
        rows.length
          ? h("ol", { class: "mistakes", "aria-label": t("replay.mistakes") }, rows)
          : h("p", { class: "soft" }, t("replay.noMistakes")),
      ];
    },
    t("replay.thinking"),
  );
  const element = panel(t("replay.review"), content.element, tryAgainButton(playback, signal));
  element.classList.add("review");
  return element;
}

/**
 * Asks again for as long as the server is working on it. Gives null if the server has no coach,
 * and rejects if `signal` ends the wait.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<GameReview | null>}
 */
async function fetchReview(id, signal) {
  for (;;) {
    const answer = await api("GET", "/games/{id}/review", { id }).catch((error) => {
      if (error.reason !== "no_solver") throw error;
      return null;
    });
    if (!answer || "chances" in answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, answer.retry_after_ms));
    signal.throwIfAborted();
  }
}

/** Shows the better move on the table. @param {Playback} playback @param {ReviewedMistake} mistake */
function mistakeButton(playback, mistake) {
  const onclick = () => {
    playback.go(mistake.at - 1, "stepped", true);
    document.querySelector(".viewer")?.scrollIntoView({ block: "nearest" });
  };
  const title = t("replay.mistake", { number: mistake.at, cost: Math.round(100 * mistake.cost) });
  return h(
    "button",
    { onclick },
    h("b", { class: "fatal" }, title),
    [playedMove, betterMove].flatMap((words) => [
      h("span", { "aria-hidden": true }, words(playback, mistake, "eye")),
      h("span", { class: "unseen" }, words(playback, mistake, "ear")),
    ]),
  );
}
