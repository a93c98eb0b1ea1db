// What cards, piles and moves are called.

import { t } from "../shell/text.js";

/** @param {string} card */
export function cardName(card) {
  if (card === "??") return t("table.waiting");
  return `${t(`table.${card[0]}`)}, ${t(`table.suit.${card[1]}`)}`;
}

/** @param {string} pile */
export function pileName(pile) {
  if (pile[0] === "f") return t("table.foundation", { suit: t(`table.suit.${pile[1]}`) });
  return pile.length > 1 ? t(`table.${pile}`) : t("table.column", { column: pile });
}

/** A pile's name and how much it holds. @param {string} pile @param {import("../generated/wire").TableView & {recycles_left?: number | null}} view */
export function pileLabel(pile, view) {
  const column = view.columns[Number(pile) - 1];
  const count =
    column?.up.length ??
    (pile === "stock"
      ? view.stock
      : pile === "waste"
        ? view.waste.length
        : view.foundations[pile[1]]);
  const recycle = pile === "stock" && view.waste.length && view.recycles_left !== 0;
  const passes = pile === "stock" ? view.recycles_left : null;
  const limit = passes == null ? "" : `. ${passesLeft(passes, view.stock)}`;
  const holds = column?.down
    ? t("table.downAndUp", { down: column.down, up: count })
    : t(count ? "table.cards" : recycle ? "table.recycle" : "table.empty", { count });
  return `${pileName(pile).replace(/^./, (first) => first.toUpperCase())}: ${holds}${limit}`;
}

/** What is written on the stock under house rules. @param {number} recycles @param {number} stock */
export function passesLeft(recycles, stock) {
  if (recycles) return t("table.morePasses", { count: recycles });
  return t(stock ? "table.lastPass" : "table.noPasses");
}

/** The pile that a move such as "7H>3" or "7H>f" goes to. @param {string} move */
export function destination(move) {
  return move[3] === "f" ? `f${move[1]}` : move[3];
}

/** @param {string} move */
export function describeMove(move) {
  if (move === "s") return t("table.turn");
  const card = cardName(move.slice(0, 2));
  return move[3] === "f"
    ? t("table.toHome", { card })
    : t("table.toColumn", { card, column: move[3] });
}
