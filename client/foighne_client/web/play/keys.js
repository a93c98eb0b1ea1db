// Every key of the game. The same table runs them and lists them in Help.

import { keyName } from "../shell/key-name.js";
import { settings } from "../shell/settings.js";
import { COLUMNS, FOUNDATIONS, PILES } from "../table/layout.js";

/** @import { Controller } from "../table/controller.js" */
/** @import { Sprite } from "../table/sprite.js" */
/** @typedef {{controller: Controller, key: string, pile: string, sprite?: Sprite}} KeyPress */
/**
 * A key with `run` works while the table has the focus, or always if `anywhere` is set, and
 * `run` returns false to leave the key to the browser. Any other key calls the play screen's
 * command of the same name.
 * @typedef {{name: string, keys: string[], run?: (press: KeyPress) => unknown, anywhere?: boolean}} Key
 */

/** @type {Key[]} */
export const KEYS = [
  { name: "next", keys: ["Tab", "Shift+Tab"], run: nextTarget },
  {
    name: "send",
    keys: ["Enter"],
    run: ({ controller, pile, sprite }) => void controller.activate(pile, sprite, false),
  },
  {
    name: "pick",
    keys: ["Space"],
    run: ({ controller, pile, sprite }) => void controller.activate(pile, sprite, true),
  },
  {
    name: "cancel",
    keys: ["Escape"],
    anywhere: true,
    run: ({ controller }) => Boolean(controller.picked) && controller.putBack(),
  },
  { name: "across", keys: ["ArrowLeft", "ArrowRight"], run: across },
  { name: "along", keys: ["ArrowUp", "ArrowDown"], run: along },
  {
    name: "column",
    keys: COLUMNS,
    anywhere: true,
    run: ({ controller, key }) => goTo(controller, key),
  },
  {
    name: "home",
    keys: ["f"],
    anywhere: true,
    run: ({ controller, pile }) => goTo(controller, step(FOUNDATIONS, pile, 1)),
  },
  {
    name: "waste",
    keys: ["w"],
    anywhere: true,
    run: ({ controller }) => controller.table.focus("waste"),
  },
  {
    name: "turn",
    keys: ["s"],
    anywhere: true,
    run: ({ controller }) => void controller.activate("stock", undefined, false),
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

/** @param {KeyboardEvent} event @param {Controller} controller @param {Record<string, (() => unknown) | undefined>} commands */
export function pressKey(event, controller, commands) {
  const { target, shiftKey } = event;
  const typing = target instanceof HTMLElement && target.closest("[type=text], textarea, select");
  if (event.altKey || typing || document.querySelector("dialog[open]")) return;
  const control = event.ctrlKey || event.metaKey;
  const base = keyName(event);
  const key = `${control ? "Ctrl+" : ""}${shiftKey && (control || base === "Tab") ? "Shift+" : ""}${base}`;
  const entry = KEYS.find(({ keys }) => keys.includes(key));
  const found = controller.table.locate(target);
  if (!entry || (key.length === 1 && !settings.shortcuts)) return;
  if (entry.run && !entry.anywhere && !found) return;
  // A key held down must not play card after card.
  const repeats = !event.repeat || /^(next|across|along|undo|redo)$/.test(entry.name);
  const run = entry.run ?? commands[entry.name];
  if (!repeats || run?.({ controller, key, pile: "", ...found }) !== false) event.preventDefault();
}

/** @param {string[]} piles @param {string} pile @param {number} by */
function step(piles, pile, by) {
  return piles[(piles.indexOf(pile) + by + piles.length) % piles.length];
}

/** Focuses a pile or, if a card is picked up, puts it there. @param {Controller} controller @param {string} pile */
function goTo(controller, pile) {
  if (controller.picked) controller.putDown(pile);
  else controller.table.focus(pile);
}

/** While a card is picked up, Tab cycles through the foundations and columns. @param {KeyPress} press */
function nextTarget({ controller, key, pile }) {
  return (
    Boolean(controller.picked) &&
    controller.table.focus(step(PILES.slice(2), pile, key === "Tab" ? 1 : -1))
  );
}

/** @param {KeyPress} press */
function across({ controller: { table }, key, pile }) {
  const { piles, low } = table.geometry;
  const inSight = [...PILES].sort(
    (a, b) => (low ? 0 : piles[a].y - piles[b].y) || piles[a].x - piles[b].x,
  );
  table.focus(step(inSight, pile, key === "ArrowRight" ? 1 : -1));
}

/** Moves the focus up or down a column, then on to the nearest pile. @param {KeyPress} press */
function along({ controller, key, pile, sprite }) {
  const { table } = controller;
  const by = key === "ArrowDown" ? 1 : -1;
  const next = sprite && !controller.picked ? table.pile(pile)[sprite.spot.index + by] : null;
  if (next?.spot.movable) return next.element.focus();
  const { piles } = table.geometry;
  /** @param {string} name */
  const far = (name) =>
    Math.abs(piles[name].x - piles[pile].x) * 9 + Math.abs(piles[name].y - piles[pile].y);
  const [nearest] = PILES.filter((name) => (piles[name].y - piles[pile].y) * by > 0).sort(
    (a, b) => far(a) - far(b),
  );
  if (nearest) table.focus(nearest);
}
