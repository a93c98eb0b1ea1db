// Draws any position, and works out the motion from the one before. It knows no rule, and no input.

import { h, set } from "../shell/dom.js";
import { onSettings, settings } from "../shell/settings.js";
import { slot } from "./faces.js";
import { arrange, measure, PILES } from "./layout.js";
import { destination, pileLabel } from "./names.js";
import { Piece, pace } from "./piece.js";

/** @import { TableView } from "../games/types" */
/** @import { Spot } from "./layout.js" */
/**
 * `deal` sends the cards out from the stock; `played` sends them home in the order of those moves.
 * @typedef {{draw?: number, animate?: boolean, deal?: boolean, played?: string[]}} Showing
 */

/** @param {{playable?: boolean}} [options] */
export const createTable = ({ playable = false } = {}) => new Table(playable);

export class Table {
  element = h("div", { class: "table" });
  piles = Object.fromEntries(
    PILES.map((pile) => [pile, h("div", { class: "pile", "data-pile": pile }, slot(pile))]),
  );
  /** In the order of their piles, from the bottom up. @type {Piece[]} */
  pieces = [];
  geometry = measure(0, 0, false);
  /** @type {TableView | null} */
  view = null;
  /** @type {Showing} */
  #showing = {};
  #measured = "";
  #position = "";
  #reserved = 0;
  /** @type {Map<string, Element[]>} */
  #lit = new Map();
  #playable;
  #observer = new ResizeObserver(() => this.#fit());
  #unsubscribe = onSettings(() => this.#fit());

  /** @param {boolean} playable */
  constructor(playable) {
    this.#playable = playable;
    this.element.classList.toggle("alone", !playable);
    this.element.append(...PILES.map((pile) => this.piles[pile]));
    this.#observer.observe(this.element);
    setTimeout(() => this.#fetchCourts().catch(() => {}), 300);
  }

  /** Null shows no cards at all. @param {TableView | null} view @param {Showing} [showing] */
  show(view, showing = {}) {
    if (!this.#playable) this.mark(null);
    // The server confirms most moves after they have been drawn.
    const position = JSON.stringify([
      view?.stock,
      view?.waste,
      view?.foundations,
      view?.columns,
      showing.draw,
    ]);
    if (position === this.#position && !showing.deal) return;
    this.#position = position;
    this.view = view;
    this.#showing = { animate: true, ...showing };
    if (this.#measured) this.#draw();
  }

  /** Rings a move's card and where it goes. @param {string | null} move @param {"good" | "bad"} [kind] */
  mark(move, kind = "good") {
    const card = move && this.find(move.slice(0, 2));
    this.light("marked", move === "s" ? [this.top("stock")] : card ? [card.element] : []);
    this.light("aimed", card ? [this.top(destination(move))] : []);
    this.element.classList.toggle("bad", kind === "bad");
  }

  /** Gives a class to these elements alone. @param {string} name @param {Element[]} elements */
  light(name, elements) {
    for (const element of this.#lit.get(name) ?? []) element.classList.remove(name);
    for (const element of elements) element.classList.add(name);
    this.#lit.set(name, elements);
  }

  /** Keeps the foot of the table clear of cards, where they allow. @param {number} pixels */
  reserve(pixels) {
    if (pixels === this.#reserved) return;
    this.#reserved = pixels;
    if (this.#measured) this.#draw();
  }

  /** @param {string} card */
  find(card) {
    return this.pieces.find(({ spot }) => spot.card === card);
  }

  /** @param {string} pile */
  pile(pile) {
    return this.pieces.filter(({ spot }) => spot.pile === pile);
  }

  /** The pile, and perhaps the piece, that an element is part of. @param {EventTarget | null} target */
  locate(target) {
    const node = target instanceof Node ? target : null;
    const pile = PILES.find((name) => this.piles[name].contains(node));
    return pile ? { pile, piece: this.pieces.find(({ element }) => element.contains(node)) } : null;
  }

  /** A piece and those that lie on it. @param {Piece} piece */
  run({ spot }) {
    return this.pile(spot.pile).slice(spot.index);
  }

  /** A pile's top card, or the pile itself if that is empty. @param {string} pile */
  top(pile) {
    return this.pile(pile).at(-1)?.element ?? this.piles[pile];
  }

  /** @param {string} pile */
  focus(pile) {
    const top = this.top(pile);
    (top.hasAttribute("tabindex") ? top : this.piles[pile]).focus({ preventScroll: true });
  }

  /** Lets go of whatever the pointer held, which glides to where it belongs. */
  release() {
    for (const piece of this.pieces) {
      const from = piece.held;
      if (!from) continue;
      piece.hold(null);
      if (pace()) piece.glide(from, 0, 0, piece.spot.index, this.geometry.w);
    }
  }

  destroy() {
    this.#observer.disconnect();
    this.#unsubscribe();
  }

  async #fetchCourts() {
    await (await import("./courts.js")).arrived;
    for (const piece of this.pieces) {
      if (/^[JQK]/.test(piece.spot.card ?? "")) piece.print(this.geometry.small, true);
    }
  }

  #fit() {
    const { clientWidth, clientHeight, style, classList } = this.element;
    const size = `${[clientWidth, clientHeight, settings.leftHanded]}`;
    if (size === this.#measured || !clientWidth || !clientHeight) return;
    if (this.#measured) this.#showing = { draw: this.#showing.draw };
    this.#measured = size;
    this.geometry = measure(clientWidth, clientHeight, settings.leftHanded);
    const { w, piles, small } = this.geometry;
    style.setProperty("--w", `${w}px`);
    classList.toggle("small", small);
    for (const [pile, { x, y }] of Object.entries(piles)) {
      Object.assign(this.piles[pile].style, { left: `${x}px`, top: `${y}px` });
    }
    for (const piece of this.pieces) {
      piece.land();
      piece.print(small, true);
    }
    this.#draw();
  }

  #draw() {
    const { view, geometry } = this;
    const { draw = 1, animate, deal, played } = this.#showing;
    this.#showing = { draw, animate: true };
    const focused = document.activeElement;
    const focusedPile = this.locate(focused)?.pile;
    if (deal || !view) for (const piece of this.pieces.splice(0)) piece.element.remove();
    if (!view) return;

    const spots = arrange(view, geometry, draw, this.#reserved);
    const fresh = !this.pieces.length;
    this.pieces = match(this.pieces, spots);
    const moving = animate && pace() > 0 && (deal || !fresh);
    // Everything is read before anything is written, so the browser lays the page out once.
    const before = this.pieces.map((piece) => ({ was: piece.spot, from: piece.seenAt() }));
    let arrivals = 0;
    this.pieces.forEach((piece, n) => {
      const [spot, { was, from }] = [spots[n], before[n]];
      const left = was.pile !== spot.pile;
      const pile = this.piles[spot.pile];
      if (left && piece.held) piece.hold(null);
      if (pile.children[spot.index + 1] !== piece.element) {
        pile.insertBefore(piece.element, pile.children[spot.index + 1] ?? null);
      }
      piece.put(spot, geometry, spots.findLastIndex((other) => other.pile === spot.pile) - n);
      if (!this.#playable) set(piece.element, { tabindex: null, role: spot.open && "img" });
      const turned = piece.print(geometry.small);
      const shifted = was.x !== spot.x || was.y !== spot.y;
      if (shifted && !moving) piece.land();
      if (!moving) return;

      let wait = 0;
      if (deal && Number(spot.pile)) {
        const dealt = spot.index * 7 - (spot.index * (spot.index + 1)) / 2 + Number(spot.pile);
        wait = dealt * 17;
        piece.glide(geometry.piles.stock, wait, 60 - dealt, dealt, geometry.w);
        wait += 160;
      } else if (left) {
        const turn = played?.findIndex((move) => move.startsWith(`${spot.card}`)) ?? -1;
        if (played) wait = Math.max(turn, 0) * Math.min(70, 2000 / played.length);
        else if (was.pile === "stock") wait = Math.min(arrivals++, 2) * 35;
        piece.glide(from, wait, was.index + 1, played ? turn + 1 : spot.index, geometry.w);
      } else if (shifted && !piece.held) {
        piece.glide(from, 0, 0, -1, geometry.w);
      }
      if (turned) piece.flip(wait);
    });

    this.#label(view);
    // Focus stays at the pile that a card has left.
    const kept = focused === document.activeElement && focused?.getAttribute("tabindex") === "0";
    if (focusedPile && !kept) this.focus(focusedPile);
  }

  /** @param {TableView} view */
  #label(view) {
    for (const [pile, element] of Object.entries(this.piles)) {
      const top = this.pile(pile).at(-1)?.spot;
      const button = this.#playable && (pile === "stock" || !top);
      set(element, {
        role: button ? "button" : "group",
        // A pile whose top card has no face yet keeps the focus for it.
        tabindex: button ? 0 : top?.card === "??" ? -1 : null,
        "aria-label": pileLabel(pile, view),
      });
      const reach = top && Number(pile) ? top.y - this.geometry.piles[pile].y : 0;
      element.style.height = `${reach + this.geometry.h}px`;
    }
    set(this.piles.stock, { "data-count": view.stock || null });
    this.piles.stock.classList.toggle("spent", !view.stock && !view.waste.length);
  }
}

/**
 * Finds a piece for each spot: the one with that face, else the one that lay there, else any left
 * over. Those are taken from the top down, which is how cards pass between stock and waste.
 * @param {Piece[]} pieces
 * @param {Spot[]} spots
 */
function match(pieces, spots) {
  const free = [...pieces];
  /** @param {(old: Spot) => boolean} fits */
  const take = (fits) => {
    const at = free.findLastIndex((piece) => fits(piece.spot));
    return at < 0 ? undefined : free.splice(at, 1)[0];
  };
  return spots
    .map(({ card }) => (card && card !== "??" ? take((old) => old.card === card) : undefined))
    .map(
      (piece, n) =>
        piece ?? take((old) => old.pile === spots[n].pile && old.index === spots[n].index),
    )
    .map((piece, n) => piece ?? take(() => true) ?? new Piece(spots[n]));
}
