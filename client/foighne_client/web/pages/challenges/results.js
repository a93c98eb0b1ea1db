// How an attempt at a challenge went, in words and side by side.

import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { dotted, duration } from "../parts/blocks.js";
import { DECK } from "../parts/cards-home.js";
import { headToHead } from "../parts/head-to-head.js";
import { labelledName } from "../parts/player-name.js";

/** @import { ChallengeAttempt, Side } from "../../generated/wire" */

const TURNED = /** @type {const} */ ({ won: "lost", lost: "won", drawn: "drawn" });

/** @param {Side} side */
export const nameOf = ({ player }) => (player ? labelledName(player) : t("challenge.someone"));

/** An attempt as the player sees it, whichever side of it they were on. @param {ChallengeAttempt} attempt */
export function fromMySide({ mine, taker, sender, outcome }) {
  return mine
    ? { own: taker, other: sender, outcome }
    : { own: sender, other: taker, outcome: outcome && TURNED[outcome] };
}

/** @param {ChallengeAttempt} attempt */
export function verdictOf(attempt) {
  const { other, outcome } = fromMySide(attempt);
  const state = outcome ?? (attempt.mine ? "yours" : "theirs");
  return t(`challenge.verdict.${state}`, { name: nameOf(other) });
}

/** A win's time, or else the cards home. @param {Side} side */
export function figureOf({ home, time_ms }) {
  if (home === null) return "–";
  if (home < DECK) return t("race.home", { count: home });
  return time_ms === null ? t("parts.won") : duration(time_ms);
}

/** What the other side should know before comparing. @param {Side} side */
export const caveatsOf = ({ assisted, repeat }) =>
  dotted(assisted && t("challenge.assisted"), repeat && t("challenge.repeat"));

/** @param {ChallengeAttempt} attempt a closed one */
export function bothResults(attempt) {
  const { own, other, outcome } = fromMySide(attempt);
  /** @param {Side} side @param {string} name */
  const result = (side, name) => ({
    name: h("bdi", {}, name),
    figure: figureOf(side),
    isWin: side.home === DECK,
    note: caveatsOf(side).length > 0 && caveatsOf(side),
  });
  return headToHead(result(own, t("opponent.you")), result(other, nameOf(other)), outcome);
}
