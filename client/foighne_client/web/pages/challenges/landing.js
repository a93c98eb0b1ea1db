// A challenge before and after it is played: what there is to beat, and who has tried.

import { client } from "../../games/client.js";
import { challengeButton, challengeWords, sendChallenge } from "../../play/challenge.js";
import { askToLeave, createDealingSign } from "../../play/dealing.js";
import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { navigate, setTitle } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { dotted, panel } from "../parts/blocks.js";
import { DECK } from "../parts/cards-home.js";
import { createStatusLine } from "../parts/status-line.js";
import { attemptList } from "./list.js";
import { noteTold } from "./news.js";
import { bothResults, caveatsOf, fromMySide, nameOf, verdictOf } from "./results.js";
import { playNewDeal, takeUp } from "./start.js";

/** @import { Challenge, ChallengeAttempt } from "../../generated/wire" */

/** @param {string} id @param {Challenge} challenge @param {AbortSignal} signal */
export function landing(id, challenge, signal) {
  const { sender, mine, attempts, draw, level, variant } = challenge;
  const { title, told } = challengeWords(sender, nameOf(sender));
  const open = attempts.find((attempt) => attempt.mine && !attempt.outcome);
  const closed = mine ? undefined : attempts.find(({ outcome }) => outcome);
  const statusLine = createStatusLine("challenge");
  const sign = createDealingSign();
  setTitle(title);

  async function play() {
    await client.start();
    if (!open?.taker.game && (await askToLeave()) === "stay") return;
    const game = open?.taker.game ?? (await sign.during(takeUp(id, challenge, signal)));
    if (game && !signal.aborted) navigate(`/challenge/${id}?game=${game}`);
  }

  const label = open ? "daily.carryOn" : closed ? "daily.again" : "challenge.play";
  const onclick = () => statusLine.attempt(play);
  const button = mine
    ? challengeButton({ id }, { class: "daily-go", "data-key": "go" })
    : h("button", { class: (open || !closed) && "daily-go", "data-key": "go", onclick }, t(label));
  const backs = [1, 2, 3].map(() => h("img", { src: "/static/art/back.svg", alt: "" }));
  const about = dotted(
    t(`shell.draw${draw}`),
    level && t(`level.${level}`),
    variant !== "standard" && t(`play.variant.${variant}`),
    caveatsOf(sender).length > 0 && caveatsOf(sender),
  );
  const cloth = h(
    "div",
    { class: "daily-cloth" },
    !closed && h("div", { class: "daily-fan" }, backs),
    h("h1", {}, title),
    h("p", {}, h("bdi", {}, told), " ", !mine && !closed && t("challenge.invite")),
    h("p", { class: "challenge-about" }, about),
    button,
  );
  noteTold(attempts);
  if (closed) announce(verdictOf(closed));
  return [
    closed && outcomePanel(closed, challenge),
    h("section", { class: "panel daily-deal" }, cloth),
    sign.element,
    statusLine.element,
    mine && takers(attempts),
    !mine && !closed && howItWorks(challenge),
  ];
}

/** @param {ChallengeAttempt[]} attempts */
function takers(attempts) {
  const nobody = h("p", { class: "soft" }, t("challenge.nobody"));
  return panel(t("challenge.takers"), attempts.length ? attemptList(attempts) : nobody);
}

/** @param {ChallengeAttempt} attempt @param {Challenge} challenge */
function outcomePanel(attempt, challenge) {
  const { own, other } = fromMySide(attempt);
  const answer = () => own.game && sendChallenge(own.game);
  // A challenge on this same deal has gone both ways by now, so the next needs a new one.
  const isAnswered = !attempt.mine;
  const newDeal = {
    class: isAnswered && "primary",
    "data-key": "newDeal",
    onclick: () => playNewDeal(challenge),
  };
  return h(
    "section",
    { class: "panel stack challenge-outcome" },
    h("h2", {}, verdictOf(attempt)),
    bothResults(attempt),
    !isAnswered &&
      h(
        "button",
        { class: "primary", "data-key": "answer", onclick: answer },
        t("challenge.answer"),
      ),
    h("button", newDeal, t("challenge.newDeal")),
    h("a", { href: `/replay/${other.game}`, "data-key": "watch" }, t("challenge.watch")),
  );
}

/** @param {Challenge} challenge */
function howItWorks({ sender, variant }) {
  const points = [
    t("challenge.how.beside"),
    sender.home !== DECK && t("challenge.how.cards"),
    sender.home === DECK && sender.time_ms !== null && t("challenge.how.time"),
    variant !== "standard" && t(`game.rules.${variant}`),
    t("challenge.how.seen"),
  ];
  return h(
    "ul",
    { class: "soft challenge-how" },
    points.map((point) => point && h("li", {}, point)),
  );
}
