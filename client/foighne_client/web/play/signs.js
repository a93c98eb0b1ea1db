// What the table says of a refusal, and of a game that is over or has run out of moves.

import { announce } from "../shell/announcer.js";
import { refusalText } from "../shell/refusals.js";
import { t } from "../shell/text.js";
import { cardName, destination, pileName } from "../table/names.js";
import { pace } from "../table/piece.js";
import { openDetails } from "./details.js";
import { openResult } from "./win.js";

/** @import { Screen } from "./screen.js" */

/** @param {Screen} screen @param {import("../games/types").Change} change */
export function showRefusal({ table, tray }, { move, refusal }) {
  if (refusal?.code !== "illegal_move" || !move) return tray.say(refusalText(refusal, "game"));
  if (move === "s") return tray.say(t("game.nothingToTurn"));
  const piece = table.find(move.slice(0, 2));
  const card = cardName(move.slice(0, 2));
  const tapped = move.length === 2;
  if (tapped && piece) for (const each of table.run(piece)) each.shake();
  const text = tapped
    ? t("game.noPlace", { card })
    : t("game.notThere", { card, pile: pileName(destination(move)) });
  // The shake or the spring back says it to the eye, unless nothing may move.
  if (pace()) announce(text);
  else tray.say(text);
}

/** @param {Screen} screen */
export function showStanding(screen) {
  const { game, tray, options, hand } = screen;
  const { status, stuck, can_finish } = game.view;
  const deal = options.dealer ? [{ label: t("play.deal"), run: options.dealer.deal }] : [];
  if (status === "won") {
    tray.sign("standing", t("game.won"), [
      { label: t("game.result"), run: () => openResult(screen) },
    ]);
  } else if (status === "abandoned") {
    const details = { label: t("game.details"), run: () => openDetails(game.view, screen.hash) };
    tray.sign("standing", t("game.over"), [details]);
  } else {
    tray.sign("standing", stuck && !can_finish && hand.free && t("game.stuck"), [
      { label: t("play.undo"), run: () => game.undo() },
      { label: t("game.restart"), run: () => game.restart() },
      ...deal,
    ]);
  }
}
