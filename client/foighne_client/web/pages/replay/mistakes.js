// What a replay says about the moves that its review picked out.

import { adviceText, cardSymbol, moveName, moveText } from "../../play/hint-words.js";
import { t } from "../../shell/text.js";
import { cardName, describeMove } from "../../table/names.js";

/** @import { ReviewedMistake } from "../../generated/wire" */
/** @import { Playback } from "./playback.js" */

const NAME_FOR = { eye: cardSymbol, ear: cardName };

/** @param {Playback} playback @param {ReviewedMistake} mistake @param {"eye" | "ear"} sense */
export function playedMove({ tables }, { at, played }, sense) {
  return t("replay.played", { move: moveText(played, tables[at - 1], NAME_FOR[sense]) });
}

/**
 * The better move and its reason, in the words of a hint.
 * @param {Playback} playback
 * @param {ReviewedMistake} mistake
 * @param {"eye" | "ear"} sense
 */
export function betterMove({ tables }, { at, better, why, towards }, sense) {
  const advice = adviceText({ move: better, why, towards }, tables[at - 1], NAME_FOR[sense]);
  return t("replay.better", { advice });
}

/**
 * The move to mark on the table and the words for it, if the review picked out the next move.
 * @param {Playback} playback
 * @returns {{move: string, good: boolean, seen: string, heard: string} | null}
 */
export function noteOnNextMove(playback) {
  const { at, review, showsBetter, game, tables } = playback;
  const mistake = review?.mistakes.find((each) => each.at === at + 1);
  if (mistake && showsBetter) {
    const seen = betterMove(playback, mistake, "eye");
    return { move: mistake.better, good: true, seen, heard: betterMove(playback, mistake, "ear") };
  }
  if (!mistake && review?.lost_at !== at + 1) return null;
  const move = game.moves[at];
  const key = mistake ? "replay.nextMistake" : "replay.nextUnlucky";
  const heard = t(key, { move: describeMove(move) });
  const seen = move === "s" ? heard : t(key, { move: moveName(move, tables[at]) });
  return { move, good: false, seen, heard };
}
