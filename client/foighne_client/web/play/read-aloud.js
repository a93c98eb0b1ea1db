// What is read out only when asked for.

import { speakDuration } from "../shell/format.js";
import { t } from "../shell/text.js";
import { PILES } from "../table/layout.js";
import { cardName, pileLabel } from "../table/names.js";

/** @import { Game } from "../games/types" */
/** @import { Table } from "../table/table.js" */

/** @param {Table} table @param {string} [only] a pile */
export function readTable(table, only) {
  const { view } = table;
  if (!view) return t("play.paused");
  const lines = (only ? [only] : PILES).map((pile) => {
    const visible = table.pile(pile).filter(({ spot }) => spot.visible);
    const cards = visible.map(({ spot }) => cardName(`${spot.card}`)).join("; ");
    return `${pileLabel(pile, view)}.${cards && ` ${cards}.`}`;
  });
  return lines.join(" ");
}

/** @param {Game} game */
export function readTime(game) {
  const moves = t("format.moves", { count: game.view.moves });
  return `${speakDuration(game.elapsedMs())}. ${moves}.`;
}
