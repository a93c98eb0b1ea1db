// What the solver makes of a game that was not won.

import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { describeMove } from "../../table/names.js";
import { panel } from "../parts/blocks.js";
import { Slot } from "../parts/slot.js";

/** @import { Analysis } from "../parts/wire" */
/** @import { Playback } from "./playback.js" */

// The solver asks several questions of a game, and may have to start first.
const PATIENCE_MS = 90_000;

/** @param {Playback} playback @param {string} path the game's route @param {AbortSignal} signal */
export function analysisPanel(playback, path, signal) {
  const slot = new Slot(signal, "replay");
  slot.load(
    /** @returns {Promise<Analysis | null>} */
    () =>
      api("GET", `${path}/analysis`, null, { timeout: PATIENCE_MS }).catch((error) => {
        if (error.reason !== "no_solver") throw error;
      }),
    (analysis) => {
      if (!analysis) return h("p", { class: "soft" }, t("replay.noSolver"));
      playback.learn(analysis);
      const words = verdict(analysis, playback.game.moves);
      announce(words);
      /** @param {string} label @param {boolean} advising */
      const button = (label, advising) => {
        const onclick = () => {
          playback.go(playback.fork ?? 0, "stepped", advising);
          document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
        };
        return h("button", { class: advising ? "better" : "fatal", onclick }, label);
      };
      const { lost_at, better } = analysis;
      const buttons = [
        lost_at && button(t("replay.showFatal"), false),
        better && button(t(lost_at ? "replay.showBetter" : "replay.showWay"), true),
      ];
      return [h("p", {}, words), (lost_at || better) && h("div", { class: "row" }, buttons)];
    },
    t("replay.thinking"),
  );
  const element = panel(t("replay.analysis"), slot.element);
  element.classList.add("analysis");
  return element;
}

/** Says no more than has been proved. @param {Analysis} analysis @param {string[]} moves */
function verdict({ deal, end, lost_at }, moves) {
  if (lost_at)
    return t("replay.verdict.lostAt", { number: lost_at, move: describeMove(moves[lost_at - 1]) });
  if (end === "winnable") return t("replay.verdict.still");
  if (deal === "unwinnable") return t("replay.verdict.never");
  return t(`replay.verdict.${deal}.${end}`);
}
