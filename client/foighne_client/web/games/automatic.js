// Which of a game's moves the page made by itself, so that Undo and Redo can treat them as part of
// the move that they followed. Moves are counted from 1.

import { load, save } from "./storage.js";

const NAME = "automatic";
/** Enough for a casual game, an offline one, both daily deals and a race. */
const GAMES_KEPT = 6;

/** @returns {[game: string, moves: number[]][]} */
const entries = () => load(NAME) ?? [];

/** @param {string} game */
export const automaticMoves = (game) => entries().find(([id]) => id === game)?.[1] ?? [];

/** Notes a new move, which replaces any that were undone. @param {string} game @param {number} number @param {boolean} automatic */
export function noteMove(game, number, automatic) {
  const before = automaticMoves(game);
  const moves = before.filter((other) => other < number);
  if (automatic) moves.push(number);
  else if (moves.length === before.length) return;
  save(NAME, [[game, moves], ...entries().filter(([id]) => id !== game)].slice(0, GAMES_KEPT));
}
