// Every key of the game. The same table runs them and lists them in Help.

import { settings } from "../shell/settings.js";
import { COLUMNS, FOUNDATIONS, PILES } from "../table/layout.js";

/** @import { Hand } from "../table/hand.js" */
/** @import { Piece } from "../table/piece.js" */
/** @typedef {{hand: Hand, key: string, pile: string, piece?: Piece}} Stroke */
/**
 * A key with `run` works on the table, and if `anywhere`, off it too. Any other is the play
 * screen's command of the same name. `run` returns false to leave the key to the browser.
 * @typedef {{name: string, keys: string[], run?: (stroke: Stroke) => unknown, anywhere?: boolean}} Key
 */

/** @type {Key[]} */
export const KEYS = [
  { name: "next", keys: ["Tab", "Shift+Tab"], run: nextTarget },
  {
    name: "send",
    keys: ["Enter"],
    run: ({ hand, pile, piece }) => void hand.touch(pile, piece, false),
  },
  {
    name: "pick",
    keys: ["Space"],
    run: ({ hand, pile, piece }) => void hand.touch(pile, piece, true),
  },
  {
    name: "cancel",
    keys: ["Escape"],
    anywhere: true,
    run: ({ hand }) => Boolean(hand.piece) && hand.putBack(),
  },
  { name: "across", keys: ["ArrowLeft", "ArrowRight"], run: across },
  { name: "along", keys: ["ArrowUp", "ArrowDown"], run: along },
  { name: "column", keys: COLUMNS, anywhere: true, run: ({ hand, key }) => goTo(hand, key) },
  {
    name: "home",
    keys: ["f"],
    anywhere: true,
    run: ({ hand, pile }) => goTo(hand, step(FOUNDATIONS, pile, 1)),
  },
  { name: "waste", keys: ["w"], anywhere: true, run: ({ hand }) => hand.table.focus("waste") },
  {
    name: "turn",
    keys: ["s"],
    anywhere: true,
    run: ({ hand }) => void hand.touch("stock", undefined, false),
  },
  { name: "undo", keys: ["u", "Ctrl+z"] },
  { name: "redo", keys: ["y", "Ctrl+y", "Ctrl+Shift+z"] },
  { name: "hint", keys: ["h"] },
  { name: "finish", keys: ["a"] },
  { name: "pause", keys: ["p"] },
  { name: "deal", keys: ["n"] },
  { name: "readTable", keys: ["r"] },
  { name: "readPile", keys: ["c"] },
  { name: "readTime", keys: ["t"] },
  { name: "help", keys: ["?"] },
];

/** @param {KeyboardEvent} event @param {Hand} hand @param {Record<string, (() => unknown) | undefined>} commands */
export function pressKey(event, hand, commands) {
  const { target, shiftKey } = event;
  const typing = target instanceof HTMLElement && target.closest("[type=text], textarea, select");
  if (event.altKey || typing || document.querySelector("dialog[open]")) return;
  const control = event.ctrlKey || event.metaKey;
  const base = event.key === " " ? "Space" : event.key.replace(/^.$/, (one) => one.toLowerCase());
  const key = `${control ? "Ctrl+" : ""}${shiftKey && (control || base === "Tab") ? "Shift+" : ""}${base}`;
  const entry = KEYS.find(({ keys }) => keys.includes(key));
  const found = hand.table.locate(target);
  if (!entry || (key.length === 1 && !settings.shortcuts)) return;
  if (entry.run && !entry.anywhere && !found) return;
  // A key held down must not play card after card.
  const repeats = !event.repeat || /^(next|across|along|undo|redo)$/.test(entry.name);
  const run = entry.run ?? commands[entry.name];
  if (!repeats || run?.({ hand, key, pile: "", ...found }) !== false) event.preventDefault();
}

/** @param {string[]} piles @param {string} pile @param {number} by */
function step(piles, pile, by) {
  return piles[(piles.indexOf(pile) + by + piles.length) % piles.length];
}

/** With a card in hand, going to a pile by its key puts the card there. @param {Hand} hand @param {string} pile */
function goTo(hand, pile) {
  if (hand.piece) hand.putDown(pile);
  else hand.table.focus(pile);
}

/** With a card in hand, Tab stops once at each place where a card can be put. @param {Stroke} stroke */
function nextTarget({ hand, key, pile }) {
  return (
    Boolean(hand.piece) && hand.table.focus(step(PILES.slice(2), pile, key === "Tab" ? 1 : -1))
  );
}

/** @param {Stroke} stroke */
function across({ hand: { table }, key, pile }) {
  const { piles, low } = table.geometry;
  const inSight = PILES.toSorted(
    (a, b) => (low ? 0 : piles[a].y - piles[b].y) || piles[a].x - piles[b].x,
  );
  table.focus(step(inSight, pile, key === "ArrowRight" ? 1 : -1));
}

/** Along a column, and off its end to the nearest pile that way. @param {Stroke} stroke */
function along({ hand, key, pile, piece }) {
  const { table } = hand;
  const by = key === "ArrowDown" ? 1 : -1;
  const next = piece && !hand.piece ? table.pile(pile)[piece.spot.index + by] : null;
  if (next?.spot.live) return next.element.focus();
  const { piles } = table.geometry;
  /** @param {string} name */
  const far = (name) =>
    Math.abs(piles[name].x - piles[pile].x) * 9 + Math.abs(piles[name].y - piles[pile].y);
  const [nearest] = PILES.filter((name) => (piles[name].y - piles[pile].y) * by > 0).sort(
    (a, b) => far(a) - far(b),
  );
  if (nearest) table.focus(nearest);
}
