// Messages about a refused action, and about a game that is over or has run out of moves.

import { announce } from "../shell/announcer.js";
import { refusalText } from "../shell/refusals.js";
import { t } from "../shell/text.js";
import { cardName, destination, pileName } from "../table/names.js";
import { animationScale } from "../table/sprite.js";
import { deadEndButtons, gameOverButtons } from "./dead-end.js";
import { openResult } from "./win.js";

/** @import { Screen } from "./screen.js" */

/** The texts for an action that has nothing to do, by the refusal's reason. @type {Record<string, string>} */
const NOTHING_TO_DO = {
  nothing_to_undo: "play.noUndo",
  nothing_to_redo: "play.noRedo",
  nothing_to_turn: "game.nothingToTurn",
  cannot_finish: "play.noFinish",
};

/** @param {Screen} screen @param {import("../games/types").Change} change */
export function showRefusal({ table, messages }, { move, refusal }) {
  const key = NOTHING_TO_DO[refusal?.reason ?? ""];
  if (key) return messages.say(t(key));
  if (refusal?.code !== "illegal_move" || !move || move === "s")
    return messages.say(refusalText(refusal, "game"));
  const sprite = table.find(move.slice(0, 2));
  const card = cardName(move.slice(0, 2));
  const tapped = move.length === 2;
  if (tapped && sprite) for (const each of table.run(sprite)) each.shake();
  const text = tapped
    ? t("game.noPlace", { card })
    : t("game.notThere", { card, pile: pileName(destination(move)) });
  // The card's shake or slide back shows the refusal. With animations off, show the text too.
  if (animationScale()) announce(text);
  else messages.say(text);
}

/** @param {Screen} screen */
export function showGameStatus(screen) {
  const { game, messages, controller } = screen;
  const { status, stuck, can_finish } = game.view;
  if (status === "won") {
    messages.banner("status", t("game.won"), [
      { label: t("game.result"), run: () => openResult(screen) },
    ]);
  } else if (status === "abandoned") {
    messages.banner("status", t("game.over"), gameOverButtons(screen));
  } else if (stuck && !can_finish && controller.canPlay) {
    messages.banner("status", t("game.stuck"), deadEndButtons(screen));
  } else {
    messages.banner("status");
  }
}
