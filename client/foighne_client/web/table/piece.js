// One of the 52 cards as the page holds it. It learns its name only while it lies face up.

import { h, set } from "../shell/dom.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { face } from "./faces.js";
import { cardName, pileName } from "./names.js";

/** @import { Geometry, Spot } from "./layout.js" */
/** @typedef {{x: number, y: number}} Point */

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const ALOFT = 100;

/** What every duration is multiplied by; 0 when nothing may move. */
export function pace() {
  return reduced.matches ? 0 : ({ slow: 1.8, normal: 1, fast: 0.55 }[settings.speed] ?? 0);
}

export class Piece {
  // An element of its own: animating a pseudo-element makes the browser lay the page out at once.
  #back = h("div", { class: "back" });
  art = h("div", { class: "art" }, this.#back);
  element = h("div", { class: "card" }, this.art);
  /** Where the pointer holds it, if it does. @type {Point | null} */
  held = null;
  /** Its pile's corner, which its transform is measured from. */
  origin = { x: 0, y: 0 };
  /** @type {Animation | null} */
  #flight = null;
  /** Its place in the stack while it flies. @type {number | null} */
  #level = null;
  #takeOff = 0;
  /** @type {string | null} */
  #printed = null;
  #placed = "";

  /** @param {Spot} spot */
  constructor(spot) {
    this.spot = spot;
  }

  /** Where it is seen at this instant. @returns {Point} */
  seenAt() {
    if (this.held || this.#flight?.playState !== "running") return this.held ?? this.spot;
    const { e, f } = new DOMMatrix(getComputedStyle(this.element).transform);
    return { x: this.origin.x + e, y: this.origin.y + f };
  }

  /** @param {Point | null} point */
  hold(point) {
    const changed = !this.held !== !point;
    this.held = point;
    if (changed) {
      this.land();
      this.element.classList.toggle("held", Boolean(point));
      this.#stack(null);
    }
    this.element.style.transform = this.#transform(point ?? this.spot);
  }

  /** @param {Spot} spot @param {Geometry} geometry @param {number} under how many cards lie on it */
  put(spot, geometry, under) {
    const { card, pile, open, live } = spot;
    const { element } = this;
    const named = open && card && card !== "??" ? card : null;
    this.spot = spot;
    this.origin = geometry.piles[pile];
    // A move leaves most cards as they were.
    const placed = JSON.stringify([spot, this.origin, named && under]);
    if (placed === this.#placed) return;
    this.#placed = placed;
    Object.assign(element.style, {
      width: `${spot.width}px`,
      height: `${spot.height}px`,
      transform: this.#transform(this.held ?? spot),
    });
    this.#stack(this.#level);
    const stacked = !open && pile.length > 1 && spot.index % (card ? 52 : 6) > 0;
    element.classList.toggle("stacked", stacked);
    element.classList.toggle("fanned", spot.width < geometry.w);
    element.classList.toggle("faceless", card === "??");
    const place = { card: named ? cardName(named) : "", pile: pileName(pile), count: under };
    set(element, {
      "data-card": named,
      "data-in": named && pile,
      role: named && (live ? "button" : "img"),
      tabindex: live ? 0 : null,
      "aria-label": named && t(under ? "table.under" : "table.in", place),
      "aria-hidden": named ? null : true,
    });
  }

  /** Prints or wipes the face. Says whether that changed which side is up. @param {boolean} small */
  print(small, afresh = false) {
    const card = this.spot.card === "??" ? null : this.spot.card;
    if (card === this.#printed && !afresh) return false;
    const turned = !card !== !this.#printed;
    this.#printed = card;
    if (this.art.firstChild !== this.#back) this.art.firstChild?.remove();
    if (card) this.art.prepend(face(card, small));
    this.art.classList.toggle("up", Boolean(card));
    return turned;
  }

  land() {
    if (!this.#flight) return;
    this.#flight.cancel();
    this.#flight = null;
    clearTimeout(this.#takeOff);
    this.#stack(null);
  }

  /**
   * The card is already where it belongs, and this only shows it getting there. So input never
   * waits, and no interruption can strand a card.
   * @param {Point} from
   * @param {number} wait
   * @param {number} level its place in the stack until it leaves
   * @param {number} order later cards fly over earlier ones
   * @param {number} w a card's width
   */
  glide(from, wait, level, order, w) {
    this.land();
    const far = Math.hypot(from.x - this.spot.x, from.y - this.spot.y) / w;
    const duration = pace() * (150 + 62 * Math.sqrt(far));
    const delay = pace() * wait;
    const path = { transform: [this.#transform(from), this.#transform(this.spot)] };
    const easing = "cubic-bezier(.25,.7,.25,1)";
    const flight = this.element.animate(path, { duration, delay, easing, fill: "backwards" });
    this.#flight = flight;
    flight.onfinish = () => flight === this.#flight && this.land();
    if (order < 0) return;
    // Not animated: a z-index that is would have the whole table painted again in every frame.
    this.#stack(delay ? level : ALOFT + order);
    if (delay) this.#takeOff = setTimeout(() => this.#stack(ALOFT + order), delay);
  }

  /** @param {number} wait */
  flip(wait) {
    const duration = pace() * 200;
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration, delay: pace() * wait, fill: "backwards" };
    const edgeOn = "scale(.02,1.07)";
    if (!this.#printed)
      return void this.art.animate({ transform: [edgeOn, "none"] }, duration * 0.6);
    this.art.animate(
      { transform: ["none", edgeOn, "none"], easing: ["ease-in", "ease-out"] },
      timing,
    );
    this.#back.animate({ opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, timing);
  }

  shake() {
    const translate = ["0", "-7%", "6%", "-4%", "2%", "0"];
    this.art.animate({ translate }, pace() * 300);
  }

  /** @param {number | null} level */
  #stack(level) {
    const { index } = this.spot;
    this.#level = level;
    this.element.style.zIndex = `${this.held ? index + 3 * ALOFT : (level ?? index + 1)}`;
  }

  /** @param {Point} point */
  #transform({ x, y }) {
    return `translate(${x - this.origin.x}px,${y - this.origin.y}px)`;
  }
}
