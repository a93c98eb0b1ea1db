// What the solver makes of a game that was not won.

import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { describeMove } from "../../table/names.js";
import { AsyncView } from "../parts/async-view.js";
import { panel } from "../parts/blocks.js";

/** @import { Analysis } from "../../generated/wire" */
/** @import { Playback } from "./playback.js" */

// Analysis takes several searches, and the solver's process may have to start first.
const TIMEOUT_MS = 90_000;

/**
 * @param {Playback} playback
 * @param {AbortSignal} signal
 * @param {boolean} toMistake whether to go to where the game went wrong, as soon as that is known
 */
export function analysisPanel(playback, signal, toMistake) {
  const { id } = playback.game;
  const content = new AsyncView(signal, "replay");
  content.load(
    () =>
      api("GET", "/games/{id}/analysis", { id }, { timeout: TIMEOUT_MS }).catch((error) => {
        if (error.reason !== "no_solver") throw error;
      }),
    (analysis) => {
      if (!analysis) return h("p", { class: "soft" }, t("replay.noSolver"));
      playback.setAnalysis(analysis);
      const words = verdict(analysis, playback.game.moves);
      const { lost_at, better } = analysis;
      // Someone who has begun to step through the game is left where they are.
      if (toMistake && (lost_at || better) && !playback.at)
        playback.go(playback.branchPoint ?? 0, "stepped", !lost_at);
      announce(words);
      /** @param {string} label @param {boolean} showsBetter */
      const button = (label, showsBetter) => {
        const onclick = () => {
          playback.go(playback.branchPoint ?? 0, "stepped", showsBetter);
          document.querySelector(".viewer")?.scrollIntoView({ block: "nearest" });
        };
        return h("button", { class: showsBetter ? "better" : "fatal", onclick }, label);
      };
      const buttons = [
        lost_at && button(t("replay.showFatal"), false),
        better && button(t(lost_at ? "replay.showBetter" : "replay.showWay"), true),
      ];
      return [h("p", {}, words), (lost_at || better) && h("div", { class: "row" }, buttons)];
    },
    t("replay.thinking"),
  );
  const element = panel(t("replay.analysis"), content.element);
  element.classList.add("analysis");
  return element;
}

/** The analysis in words, claiming only what the solver proved. @param {Analysis} analysis @param {string[]} moves */
function verdict({ deal, end, lost_at }, moves) {
  if (lost_at)
    return t("replay.verdict.lostAt", { number: lost_at, move: describeMove(moves[lost_at - 1]) });
  if (end === "winnable") return t("replay.verdict.still");
  if (deal === "unwinnable") return t("replay.verdict.never");
  return t(`replay.verdict.${deal}.${end}`);
}
