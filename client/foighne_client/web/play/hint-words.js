// A move and its reason in a player's words, which name cards and never columns.

import { t } from "../shell/text.js";

/** @import { HintFrame, TableView } from "../generated/wire" */
/** @typedef {{move: string, why: NonNullable<HintFrame["why"]>, towards?: string | null}} Advice */

/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** "10♥". The selector after the suit stops phones from drawing it as an emoji. @param {string} card */
export const cardSymbol = ([rank, suit]) => `${rank === "T" ? 10 : rank}${SUITS[suit]}\ufe0e`;

/**
 * A card's move, as something to do ("move"), that can be done next ("then") or to speak of ("name").
 * @param {"move" | "then" | "name"} phrase
 * @param {string} move
 * @param {TableView} view the table before the move
 * @param {(card: string) => string} name `cardSymbol` for the eye, or `cardName` for the ear
 */
function place(phrase, move, view, name) {
  const top = view.columns[Number(move[3]) - 1]?.up.at(-1);
  const where = move[3] === "f" ? "home" : top ? "onto" : "empty";
  return t(`hint.${phrase}.${where}`, {
    card: name(move.slice(0, 2)),
    target: top ? name(top) : "",
  });
}

/** "Move the 9♣ onto the 10♥". @param {string} move @param {TableView} view @param {(card: string) => string} name */
export const moveText = (move, view, name) =>
  move === "s" ? t("table.turn") : place("move", move, view, name);

/** "the 9♣ onto the 10♥". @param {string} move not a turn of the stock @param {TableView} view */
export const moveName = (move, view) => place("name", move, view, cardSymbol);

/** @param {string} move @param {TableView} view */
const uncovers = (move, view) =>
  view.columns.some(({ down, up }) => down > 0 && up[0] === move.slice(0, 2));

/**
 * "Move the 9♣ onto the 10♥: it uncovers a card."
 * @param {Advice} advice
 * @param {TableView} view
 * @param {(card: string) => string} name
 */
export function adviceText({ move, why, towards }, view, name) {
  let action = moveText(move, view, name);
  let reason = t(`hint.why.${why === "home" && uncovers(move, view) ? "reveal" : why}`);
  if (towards) {
    const card = name(towards.slice(0, 2));
    if (move === "s")
      [action, reason] = [t("hint.turnUntil", { card }), place("then", towards, view, name)];
    else reason = t(why === "home" ? "hint.frees" : "hint.roomFor", { card });
  }
  return t("hint.because", { move: action, reason });
}
