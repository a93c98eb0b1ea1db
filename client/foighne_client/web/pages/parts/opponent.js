// A recorded opponent's cards home beside the player's own, for the play screen's side panel.

import { announce } from "../../shell/announcer.js";
import { fill, h, icon } from "../../shell/dom.js";
import { formatDuration, speakDuration } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { REPLAY_ICON } from "./blocks.js";
import { cardsHome, DECK } from "./cards-home.js";
import { labelledName } from "./player-name.js";
import { createRankedClock, standingAt } from "./recording.js";
import { onStandingsKey } from "./standings-key.js";

const TICK_MS = 250;

/**
 * Pass `element` to the play screen as its `side`, and then call `start` with the screen's signal.
 * @param {import("../../games/types").Game} game
 * @param {import("./player-name.js").Named} player whose recording it is
 * @param {import("./recording.js").Progress} progress
 */
export function createOpponent(game, player, progress) {
  const name = labelledName(player);
  const rankedMs = createRankedClock();
  const [endMs] = progress.at(-1) ?? [0];
  const mine = createLane("mine", t("opponent.you"));
  const theirs = createLane(
    "theirs",
    h("bdi", {}, player.name),
    // A long name is cut short, so a bot's label goes here.
    h(
      "small",
      {},
      icon(REPLAY_ICON),
      t(player.bot ? "opponent.botRecording" : "opponent.recording"),
    ),
  );

  const recorded = () => standingAt(progress, rankedMs(game.view) ?? -1);

  function describeRecording() {
    const { home, isOver } = recorded();
    const state = isOver ? (home === DECK ? (endMs ? "won" : "wonUntimed") : "stopped") : "playing";
    const [cards, time] = [t("race.home", { count: home }), speakDuration(endMs)];
    return t(`opponent.said.${state}`, { name, cards, time });
  }

  function read() {
    const cards = t("race.home", { count: cardsHome(game.view) });
    announce(`${t("opponent.said.you", { cards })} ${describeRecording()}`);
  }

  let wasOver = recorded().isOver;
  function update() {
    const { home, isOver } = recorded();
    mine.show(cardsHome(game.view));
    theirs.show(home, isOver && home === DECK && endMs ? formatDuration(endMs) : undefined);
    theirs.element.classList.toggle("over", isOver);
    if (isOver && !wasOver && game.view.status === "playing") announce(describeRecording());
    wasOver = isOver;
  }

  return {
    element: h("div", { class: "opponent" }, mine.element, theirs.element),
    /** @type {import("../../shell/bar.js").MenuAction} */
    menuEntry: { label: t("opponent.read"), icon: REPLAY_ICON, run: read },
    /** @param {AbortSignal} signal */
    start(signal) {
      const timer = setInterval(update, TICK_MS);
      signal.addEventListener("abort", () => clearInterval(timer));
      signal.addEventListener("abort", game.subscribe(update));
      onStandingsKey(read, signal);
      update();
    },
  };
}

/** @param {"mine" | "theirs"} whose @param {import("../../shell/dom.js").Child[]} label */
function createLane(whose, ...label) {
  const [figure, spoken] = [h("b", { "aria-hidden": true }), h("span", { class: "unseen" })];
  const element = h(
    "p",
    { class: `opponent-lane ${whose}` },
    h("span", { class: "opponent-name" }, label),
    h("i"),
    figure,
    spoken,
  );
  return {
    element,
    /** @param {number} home @param {string} [text] in place of the number */
    show(home, text = `${home}`) {
      if (figure.textContent === text) return;
      fill(figure, text);
      fill(spoken, t("race.home", { count: home }));
      element.style.setProperty("--run", `${home / DECK}`);
    },
  };
}
