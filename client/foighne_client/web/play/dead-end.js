// What is offered when a game is not going to be won: at a dead end, and on giving up.

import { confirm, openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { navigate } from "../shell/router.js";
import { t } from "../shell/text.js";
import { canChallenge, sendChallenge } from "./challenge.js";
import { dealPath, offerToFinish } from "./dealing.js";
import { askForHint } from "./hints.js";

/** @import { GameView } from "../generated/wire" */
/** @import { Button } from "./messages.js" */
/** @import { Screen } from "./screen.js" */

/** @param {GameView} view */
const reviewPath = ({ id }) => `/replay/${id}?show=mistake`;

/** Only the server can find where a game was lost, and only with unlimited passes. @param {GameView} view */
const hasReview = ({ kind, variant }) => kind !== "offline" && variant === "standard";

/** @param {GameView} view */
const canTakeBack = (view) => hasReview(view) && view.can_hint && view.can_undo;

/** @param {Screen} screen @returns {Button} */
const takeMeBack = (screen) => ({
  label: t("game.takeMeBack"),
  run: () => askForHint(screen, "back"),
});

/** @param {Screen} screen @returns {Button[]} */
const newGame = ({ options }) =>
  options.newGame ? [{ label: t("play.deal"), run: options.newGame.deal }] : [];

/** @param {Screen} screen @returns {Button[]} */
export function deadEndButtons(screen) {
  const { game, options } = screen;
  if (options.newGame && canTakeBack(game.view)) {
    const review = { label: t("game.wentWrong"), run: () => endAndReview(screen) };
    return [takeMeBack(screen), review];
  }
  return [
    { label: t("play.undo"), run: () => game.undo() },
    { label: t("game.restart"), run: () => game.restart() },
    ...(options.giveUp ? [{ label: t("game.resign"), run: options.giveUp }] : []),
    ...newGame(screen),
  ];
}

/** For a game that has ended without a win. @param {Screen} screen @returns {Button[]} */
export function gameOverButtons(screen) {
  const { view } = screen.game;
  const { showResult } = screen.options;
  if (showResult) return [{ label: t("game.result"), run: showResult }];
  // A daily deal or a race has no replay while its deal is secret.
  if (!view.seed) return newGame(screen);
  const next =
    hasReview(view) && view.moves > 0
      ? { label: t("game.wentWrong"), run: () => navigate(reviewPath(view)) }
      : { label: t("game.again"), run: () => navigate(dealPath(view)) };
  const challenge = { label: t("challenge.send"), run: () => sendChallenge(view.id) };
  return [next, ...newGame(screen), ...(canChallenge(view) ? [challenge] : [])];
}

/** A review shows the hidden cards, so the game has to end first. @param {Screen} screen */
async function endAndReview({ game, signal }) {
  const [title, body] = [t("game.wentWrong.ask"), t("game.abandon.body")];
  if (!(await confirm({ title, body, yes: t("game.wentWrong"), no: t("game.keepPlaying") })))
    return;
  const stop = game.subscribe(({ view, cause }) => {
    const closed = view.status === "abandoned" && !game.unsaved;
    if (closed || cause === "refused") stop();
    if (closed) navigate(reviewPath(view));
  });
  signal.addEventListener("abort", stop);
  game.resign();
}

/** @param {Screen} screen */
export function askToGiveUp(screen) {
  const { game } = screen;
  if (game.view.can_finish) return offerToFinish(game);
  const back = canTakeBack(game.view);
  openDialog({
    title: t("game.resign.ask"),
    body: [
      h("p", {}, t(hasReview(game.view) ? "game.resign.body" : "game.abandon.body")),
      back && h("p", {}, t("game.resign.back")),
    ],
    actions: [
      { label: t("game.keepPlaying"), focus: true },
      ...(back ? [takeMeBack(screen)] : []),
      { label: t("game.resign"), kind: "primary", run: () => game.resign() },
    ],
  });
}
