// Draws any position, and works out the motion from the one before. It knows no rule, and no input.

import { h, set } from "../shell/dom.js";
import { onSettings, settings } from "../shell/settings.js";
import { pileOutline } from "./faces.js";
import { arrange, measure, messageArea, PILES } from "./layout.js";
import { destination, passesLeft, pileLabel } from "./names.js";
import { animationScale, Sprite } from "./sprite.js";

/** @import { TableView } from "../generated/wire" */
/** @import { Spot } from "./layout.js" */
/**
 * `deal` sends the cards out from the stock; `played` sends them home in the order of those moves.
 * @typedef {{draw?: number, animate?: boolean, deal?: boolean, played?: string[]}} ShowOptions
 */

/** @param {{playable?: boolean}} [options] */
export const createTable = ({ playable = false } = {}) => new Table(playable);

export class Table {
  element = h("div", { class: "table" });
  piles = Object.fromEntries(
    PILES.map((pile) => [pile, h("div", { class: "pile", "data-pile": pile }, pileOutline(pile))]),
  );
  /** In the order of their piles, from the bottom up. @type {Sprite[]} */
  sprites = [];
  geometry = measure(0, 0, {});
  /** Called with where messages can go, whenever that changes. @type {(area: ReturnType<typeof messageArea>) => void} */
  onMessageArea = () => {};
  /** @type {TableView | null} */
  view = null;
  /** @type {ShowOptions} */
  #options = {};
  #measured = "";
  #position = "";
  #messageArea = "";
  #reserved = 0;
  /** @type {Map<string, Element[]>} */
  #highlighted = new Map();
  /** What each pile held when it was last named. @type {Map<string, string>} */
  #labelled = new Map();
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

  /** Null shows no cards at all. @param {TableView | null} view @param {ShowOptions} [showOptions] */
  show(view, showOptions = {}) {
    if (!this.#playable) this.mark(null);
    // Skip an unchanged position, as when the server confirms a move that is already drawn.
    const position = JSON.stringify([
      view?.stock,
      view?.waste,
      view && "recycles_left" in view && view.recycles_left,
      view?.foundations,
      view?.columns,
      showOptions.draw,
    ]);
    if (position === this.#position && !showOptions.deal) return;
    this.#position = position;
    this.view = view;
    this.#options = { animate: true, ...showOptions };
    if (this.#measured) this.#draw();
  }

  /** Outlines a move's card and its destination. @param {string | null} move @param {"good" | "bad"} [kind] */
  mark(move, kind = "good") {
    const card = move && this.find(move.slice(0, 2));
    this.highlight("marked", move === "s" ? [this.top("stock")] : card ? [card.element] : []);
    this.highlight("aimed", card ? [this.top(destination(move))] : []);
    this.element.classList.toggle("bad", kind === "bad");
  }

  /** Sets a CSS class on these elements, and clears it from the previous ones. @param {string} name @param {Element[]} elements */
  highlight(name, elements) {
    for (const element of this.#highlighted.get(name) ?? []) element.classList.remove(name);
    for (const element of elements) element.classList.add(name);
    this.#highlighted.set(name, elements);
  }

  /** Keeps the bottom of the table clear of cards, if the columns fit. @param {number} pixels */
  reserve(pixels) {
    if (pixels === this.#reserved) return;
    this.#reserved = pixels;
    if (this.#measured) this.#draw();
  }

  /** @param {string} card */
  find(card) {
    return this.sprites.find(({ spot }) => spot.card === card);
  }

  /** @param {string} pile */
  pile(pile) {
    return this.sprites.filter(({ spot }) => spot.pile === pile);
  }

  /** The pile, and the sprite if any, that contains an element. @param {EventTarget | null} target */
  locate(target) {
    const node = target instanceof Node ? target : null;
    const pile = PILES.find((name) => this.piles[name].contains(node));
    return pile
      ? { pile, sprite: this.sprites.find(({ element }) => element.contains(node)) }
      : null;
  }

  /** A card and those that lie on it. @param {Sprite} sprite */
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
    for (const sprite of this.sprites) {
      const from = sprite.held;
      if (!from) continue;
      sprite.hold(null);
      if (animationScale()) sprite.glide(from, 0, 0, sprite.spot.index, this.geometry.w);
    }
  }

  destroy() {
    this.#observer.disconnect();
    this.#unsubscribe();
  }

  async #fetchCourts() {
    await (await import("./courts.js")).loaded;
    for (const sprite of this.sprites) {
      if (/^[JQK]/.test(sprite.spot.card ?? "")) sprite.drawFace(this.geometry.design, true);
    }
  }

  #fit() {
    const { clientWidth, clientHeight, style, dataset } = this.element;
    const { leftHanded, largePrint } = settings;
    const stockAtFoot = settings.stockAtFoot && this.#playable;
    const size = `${[clientWidth, clientHeight, leftHanded, largePrint, stockAtFoot]}`;
    if (size === this.#measured || !clientWidth || !clientHeight) return;
    if (this.#measured) this.#options = { draw: this.#options.draw };
    this.#measured = size;
    this.geometry = measure(clientWidth, clientHeight, { leftHanded, largePrint, stockAtFoot });
    const { w, h: height, piles, design } = this.geometry;
    style.setProperty("--w", `${w}px`);
    style.setProperty("--h", `${height}px`);
    dataset.faces = design.style;
    for (const [pile, { x, y }] of Object.entries(piles)) {
      Object.assign(this.piles[pile].style, { left: `${x}px`, top: `${y}px` });
    }
    for (const sprite of this.sprites) {
      sprite.stopGlide();
      sprite.drawFace(design, true);
    }
    this.#draw();
  }

  #draw() {
    const { view, geometry } = this;
    const { draw = 1, animate, deal, played } = this.#options;
    this.#options = { draw, animate: true };
    const focused = document.activeElement;
    const focusedPile = this.locate(focused)?.pile;
    if (deal || !view) for (const sprite of this.sprites.splice(0)) sprite.element.remove();
    if (!view) return;

    const spots = arrange(view, geometry, draw, this.#reserved);
    const fresh = !this.sprites.length;
    this.sprites = match(this.sprites, spots);
    const moving = animate && animationScale() > 0 && (deal || !fresh);
    /** @type {Record<string, Spot>} */
    const tops = {};
    for (const spot of spots) tops[spot.pile] = spot;
    let arrivals = 0;
    this.sprites.forEach((sprite, n) => {
      const [spot, was] = [spots[n], sprite.spot];
      const shifted = was.x !== spot.x || was.y !== spot.y;
      const left = was.pile !== spot.pile;
      const pile = this.piles[spot.pile];
      const from = left || shifted ? sprite.seenAt() : was;
      if (left && sprite.held) sprite.hold(null);
      const below = spot.index ? this.sprites[n - 1].element : pile.firstElementChild;
      if (below?.nextSibling !== sprite.element) below?.after(sprite.element);
      sprite.place(spot, geometry, tops[spot.pile].index - spot.index);
      if (!this.#playable) set(sprite.element, { tabindex: null, role: spot.visible && "img" });
      const turned = sprite.drawFace(geometry.design);
      if (shifted && !moving) sprite.stopGlide();
      if (!moving) return;

      let wait = 0;
      if (deal && Number(spot.pile)) {
        const dealt = spot.index * 7 - (spot.index * (spot.index + 1)) / 2 + Number(spot.pile);
        wait = dealt * 17;
        sprite.glide(geometry.piles.stock, wait, 60 - dealt, dealt, geometry.w);
        wait += 160;
      } else if (left) {
        const turn = played?.findIndex((move) => move.startsWith(`${spot.card}`)) ?? -1;
        if (played) wait = Math.max(turn, 0) * Math.min(70, 2000 / played.length);
        else if (was.pile === "stock") wait = Math.min(arrivals++, 2) * 35;
        const order = played ? turn + 1 : spot.index;
        sprite.glide(from, wait, was.index + 1, order, geometry.w, turned && Boolean(spot.card));
      } else if (shifted && !sprite.held) {
        sprite.glide(from, 0, 0, -1, geometry.w);
      }
      // A card that changes pile is turned by its glide, which saves two animations.
      if (turned && !left) sprite.flip(wait);
    });

    this.#label(view, tops);
    const area = messageArea(view, geometry);
    if (JSON.stringify(area) !== this.#messageArea) this.onMessageArea(area);
    this.#messageArea = JSON.stringify(area);
    // Focus stays at the pile that a card has left. Focusing lays the page out, so it waits until
    // the rest of the screen has been updated, or that would be done twice.
    const kept = focused === document.activeElement && focused?.getAttribute("tabindex") === "0";
    if (!focusedPile || kept) return;
    queueMicrotask(() => {
      const now = document.activeElement;
      if (now === focused || now === document.body) this.focus(focusedPile);
    });
  }

  /** @param {TableView} view @param {Record<string, Spot | undefined>} tops each pile's top card */
  #label(view, tops) {
    for (const [pile, element] of Object.entries(this.piles)) {
      const top = tops[pile];
      const down = view.columns[Number(pile) - 1]?.down;
      const key = `${top?.index} ${top?.card} ${top?.y} ${down} ${this.#measured}`;
      // The stock's name depends on the waste as well.
      if (pile !== "stock" && this.#labelled.get(pile) === key) continue;
      this.#labelled.set(pile, key);
      const button = this.#playable && (pile === "stock" || !top);
      set(element, {
        role: button ? "button" : "group",
        // A pile can hold the focus while its top card's face is still on its way from the server.
        tabindex: button ? 0 : top?.card === "??" ? -1 : null,
        "aria-label": pileLabel(pile, view),
      });
      const reach = top && Number(pile) ? top.y - this.geometry.piles[pile].y : 0;
      element.style.height = `${reach + this.geometry.h}px`;
    }
    const passes = "recycles_left" in view ? view.recycles_left : null;
    set(this.piles.stock, {
      "data-count": view.stock || null,
      "data-passes": typeof passes === "number" ? passesLeft(passes, view.stock) : null,
    });
    this.piles.stock.classList.toggle("spent", !view.stock && (!view.waste.length || passes === 0));
  }
}

/**
 * Assigns a sprite to each spot: the one with that face, else the one that lay there, else any left
 * over. Those are taken from the top down, which is how cards pass between stock and waste.
 * @param {Sprite[]} sprites
 * @param {Spot[]} spots
 */
function match(sprites, spots) {
  const free = new Set(sprites);
  const byFace = new Map(sprites.map((sprite) => [sprite.spot.card, sprite]));
  const byPlace = new Map(sprites.map((sprite) => [placeOf(sprite.spot), sprite]));
  /** @param {Sprite | undefined} sprite */
  const take = (sprite) => (sprite && free.delete(sprite) ? sprite : undefined);
  const matched = spots
    .map(({ card }) => (card && card !== "??" ? take(byFace.get(card)) : undefined))
    .map((sprite, n) => sprite ?? take(byPlace.get(placeOf(spots[n]))));
  const spare = [...free];
  return matched.map((sprite, n) => sprite ?? spare.pop() ?? new Sprite(spots[n]));
}

/** @param {Spot} spot */
const placeOf = ({ pile, index }) => `${pile} ${index}`;
