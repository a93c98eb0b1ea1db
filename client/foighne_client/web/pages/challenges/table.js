// An attempt at a challenge, on the table, beside the recording.

import { api } from "../../net/api.js";
import { challengeWords, sendChallenge } from "../../play/challenge.js";
import { askToGiveUp } from "../../play/dead-end.js";
import { createPlayScreen } from "../../play/screen.js";
import { h } from "../../shell/dom.js";
import { GIVE_UP_ICON } from "../../shell/icons.js";
import { navigate, setTitle } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { createOpponent } from "../parts/opponent.js";
import { bothResults, verdictOf } from "./results.js";
import { playNewDeal } from "./start.js";

/**
 * @param {string} id
 * @param {import("../../generated/wire").Challenge} challenge
 * @param {import("../../games/types").Game} game
 * @param {import("../parts/recording.js").Progress} progress
 */
export function challengeTable(id, challenge, game, progress) {
  const { title } = challengeWords(challenge.sender);
  const player = challenge.sender.player ?? { name: t("challenge.someone") };
  const opponent = createOpponent(game, player, progress);
  setTitle(title);

  /** @type {() => unknown} */
  const giveUp = () => askToGiveUp(screen);
  const menu = () => [
    opponent.menuEntry,
    {
      label: t("game.resign"),
      icon: GIVE_UP_ICON,
      run: giveUp,
      disabled: game.view.status !== "playing",
    },
  ];

  /** @returns {Promise<import("../../play/screen.js").WinPart>} */
  async function win() {
    const latest = await api("GET", "/challenges/{game}", { game: id }).catch(() => null);
    const attempt = latest?.attempts.find(({ taker }) => taker.game === game.view.id);
    const answer = () => sendChallenge(game.view.id);
    return {
      body: attempt && [
        h("h3", { class: "challenge-verdict" }, verdictOf(attempt)),
        bothResults(attempt),
      ],
      actions: [
        { label: t("challenge.newDeal"), run: () => playNewDeal(challenge) },
        { label: t("challenge.answer"), kind: "primary", focus: true, run: answer },
      ],
    };
  }

  const side = opponent.element;
  const screen = createPlayScreen(game, { title, side, menu, win, giveUp, isChallenge: true });
  opponent.start(screen.signal);
  const stop = game.subscribe(({ view }) => {
    const isOver = view.status === "abandoned" && !game.unsaved;
    if (!isOver) return;
    stop();
    navigate(`/challenge/${id}`, { replace: true });
  });
  screen.signal.addEventListener("abort", stop);
  return screen;
}
