// What a screen reader says after each change to the game.

import { t } from "../shell/text.js";
import { COLUMNS } from "../table/layout.js";
import { cardName, describeMove, passesLeft, pileName } from "../table/names.js";

/** @import { Change } from "../games/types" */

/** Describes a change, or gives "" if there is nothing to announce. @param {Change} change */
export function describeChange({ cause, move, view, before }) {
  const said = [];
  const fanned = view.waste.length - before.waste.length;
  const top = view.waste.at(-1);
  if (cause === "restart" || cause === "finish") return t(`play.said.${cause}`);
  if (cause === "undo")
    said.push(
      t(move ? "play.said.undo" : "play.said.back", { move: move ? describeMove(move) : "" }),
    );
  else if (cause === "move" || cause === "redo") {
    if (move !== "s") said.push(move && `${describeMove(move)}.`);
    else if (fanned < 0) said.push(t("play.said.recycled"));
    if (move === "s" && fanned < 0 && view.recycles_left != null)
      said.push(`${passesLeft(view.recycles_left, view.stock)}.`);
  } else if (cause !== "face" && cause !== "sync") return "";
  view.columns.forEach(({ down, up: [card] }, n) => {
    const old = before.columns[n];
    const turned =
      (down < old.down && cause !== "sync") || (old.up[0] === "??" && down === old.down);
    if (turned && card && card !== "??") {
      said.push(t("play.said.turned", { card: cardName(card), pile: pileName(COLUMNS[n]) }));
    }
  });
  const old = before.waste.at(-1);
  if (top && top !== "??" && top !== old && (cause !== "sync" || old === "??")) {
    said.push(t("play.said.waste", { card: cardName(top) }));
    if (!view.stock && (fanned > 0 || old === "??")) said.push(t("play.said.stockEmpty"));
  }
  return said.filter(Boolean).join(" ");
}
