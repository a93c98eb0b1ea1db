// The dialog at the end of a duel: who won, the new rating, and the next duel.

import { DUEL_MINUTES } from "../../generated/constants.js";
import { api } from "../../net/api.js";
import { canChallenge, sendChallenge } from "../../play/challenge.js";
import { introduction } from "../../play/introduction.js";
import { openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { navigate } from "../../shell/router.js";
import { whileSlow } from "../../shell/slow.js";
import { t } from "../../shell/text.js";
import { duration } from "../parts/blocks.js";
import { headToHead } from "../parts/head-to-head.js";
import { playerName } from "../parts/player-name.js";
import { fetchDuel, formatChange, formatRating, opponentOf, startDuel } from "./duel.js";

/** @import { Duel, GameView, Score } from "../../generated/wire" */
/** @import { Child } from "../../shell/dom.js" */

/** @param {import("../../play/screen.js").Screen} screen */
export async function openDuelResult({ game, signal, say }) {
  const { view } = game;
  const complain = (/** @type {unknown} */ error) => void say(refusalText(error, "duel"));
  const sign = (/** @type {boolean} */ slow) => say(slow && t("parts.slow"));
  const [duel, me] = await Promise.all([
    whileSlow(fetchDuel(view.id), sign).catch(complain),
    api("GET", "/me").catch(() => null),
  ]);
  if (!duel?.outcome || signal.aborted || document.querySelector("dialog[open]")) return;
  async function next() {
    const path = await whileSlow(startDuel(view.draw, signal), sign).catch(complain);
    if (path && !signal.aborted) navigate(path);
  }
  const notes = [
    duel.score?.time_ms === DUEL_MINUTES * 60_000 && t("duel.timeUp"),
    duel.voided && t("duel.voided"),
    duel.rating?.provisional && t("duel.provisional.why"),
  ];
  openDialog({
    title: t(`duel.${duel.outcome}`),
    kind: "win duel-result",
    body: [
      headToHead(
        resultOf(t("opponent.you"), duel.score),
        resultOf(playerName(opponentOf(duel)), duel.opponent_score),
        duel.outcome,
      ),
      headline(duel),
      notes.map((note) => note && h("p", { class: "soft" }, note)),
      // From now on other players may meet this one by name.
      me?.listed && !me.introduced && duel.score && introduction(me, () => {}),
      h("p", { class: "links" }, links(view)),
    ],
    actions: [{ label: t("duel.next"), kind: "primary", focus: true, run: next }],
  });
}

/** @param {Child} name @param {Score | null} score */
function resultOf(name, score) {
  if (!score) return { name, figure: t("duel.noMove"), isWin: false };
  const figure = score.won ? duration(score.time_ms) : t("race.home", { count: score.home });
  return { name, figure, isWin: score.won };
}

/** @param {Duel} duel */
function headline({ rating, rating_change }) {
  if (!rating) return null;
  const change = rating_change ?? 0;
  const tag = h("span", { class: `tag ${change < 0 ? "bad" : "good"}` }, formatChange(change));
  return h(
    "p",
    { class: "headline" },
    t("duel.yourRating"),
    " ",
    h("b", {}, formatRating(rating.value), " ", change !== 0 && tag),
  );
}

/** @param {GameView} view */
function links(view) {
  const replay =
    view.status === "won"
      ? h("a", { href: `/replay/${view.id}` }, t("game.replay"))
      : h("a", { href: `/replay/${view.id}?show=mistake` }, t("game.wentWrong"));
  return [
    view.moves > 0 && replay,
    canChallenge(view) &&
      h("button", { onclick: () => sendChallenge(view.id) }, t("challenge.send")),
  ];
}
