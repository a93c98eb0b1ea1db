// Lists of attempts: at one challenge, and all of a player's for Statistics.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { challengeWords } from "../../play/challenge.js";
import { fill, h } from "../../shell/dom.js";
import { formatDateTime } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { dotted, panel } from "../parts/blocks.js";
import { caveatsOf, figureOf, fromMySide, nameOf, verdictOf } from "./results.js";

/** @import { ChallengeAttempt, WaitingChallenge } from "../../generated/wire" */
/** @import { Child } from "../../shell/dom.js" */

const TONES = { won: "good", lost: "bad", drawn: "" };

/** @param {ChallengeAttempt[]} attempts @param {WaitingChallenge[]} [waiting] */
export function attemptList(attempts, waiting = []) {
  return h("ul", { class: "challenge-list" }, attempts.map(attemptRow), waiting.map(waitingRow));
}

/** The player's latest challenges. It stays hidden while there are none, or no answer. */
export function createMyChallenges() {
  const list = h("div");
  const element = panel(t("challenge.mine"), list);
  element.hidden = true;
  async function refresh() {
    await client.start();
    const found = await api("GET", "/me/challenges").catch(() => null);
    if (!found) return;
    element.hidden = !found.attempts.length && !found.waiting.length;
    fill(list, attemptList(found.attempts, found.waiting));
  }
  refresh();
  return { element, refresh };
}

/** @param {ChallengeAttempt} attempt */
function attemptRow(attempt) {
  const { own, other, outcome } = fromMySide(attempt);
  const tag = outcome
    ? h("span", { class: `tag ${TONES[outcome]}` }, t(`challenge.outcome.${outcome}`))
    : h("span", { class: "tag held" }, t("stats.open"));
  const details = dotted(
    outcome && [t("opponent.you"), " ", figureOf(own)],
    outcome && [h("bdi", {}, nameOf(other)), " ", figureOf(other)],
    caveatsOf(other).length > 0 && caveatsOf(other),
    formatDateTime(attempt.taken_at),
  );
  const isAnswer = !attempt.mine && attempt.answered;
  const game = isAnswer ? attempt.taker.game : attempt.sender.game;
  const verdict = verdictOf(attempt);
  const label = t(isAnswer ? "challenge.seeAnswer" : "challenge.open");
  return row([tag, " ", h("bdi", {}, verdict)], details, link(game, label, verdict));
}

/** @param {WaitingChallenge} waiting */
function waitingRow({ sender, shared_at }) {
  const { title } = challengeWords(sender);
  const tag = h("span", { class: "tag" }, t("challenge.waiting"));
  return row(
    [tag, " ", title],
    formatDateTime(shared_at),
    link(sender.game, t("challenge.open"), title),
  );
}

/** @param {string | null} game @param {string} label @param {string} which names the row, for screen readers */
function link(game, label, which) {
  const href = `/challenge/${game}`;
  const attributes = {
    class: "button",
    href,
    "data-key": href,
    "aria-label": `${label}: ${which}`,
  };
  return game && href !== location.pathname && h("a", attributes, label);
}

/** @param {Child} title @param {Child} details @param {Child} action */
function row(title, details, action) {
  return h("li", {}, h("p", {}, title, " ", h("small", {}, details)), action);
}
