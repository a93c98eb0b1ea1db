// The element of one of the 52 cards. It is given an identity only while it lies face up.

import { fill, h, set } from "../shell/dom.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { face } from "./faces.js";
import { cardName, pileName } from "./names.js";

/** @import { Design, Geometry, Spot } from "./layout.js" */
/** @typedef {{x: number, y: number}} Point */

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDING_Z = 100;

/** The factor for every animation's duration; 0 when animations are off. */
export function animationScale() {
  return reduced.matches ? 0 : ({ slow: 1.8, normal: 1, fast: 0.55 }[settings.speed] ?? 0);
}

export class Sprite {
  // An element of its own: animating a pseudo-element makes the browser lay the page out at once.
  #back = h("div", { class: "back" });
  art = h("div", { class: "art" }, this.#back);
  element = h("div", { class: "card" }, this.art);
  /** Where the pointer holds it, if it does. @type {Point | null} */
  held = null;
  /** Its pile's corner, which its transform is measured from. */
  origin = { x: 0, y: 0 };
  /** @type {Animation | null} */
  #animation = null;
  /** Its z-index while it glides. @type {number | null} */
  #level = null;
  #startTimer = 0;
  /** @type {string | null} */
  #face = null;
  #placed = "";
  /** Where its glide began. @type {Point} */
  #glideFrom = { x: 0, y: 0 };

  /** @param {Spot} spot */
  constructor(spot) {
    this.spot = spot;
  }

  /** Where it is seen at this instant. @returns {Point} */
  seenAt() {
    // Worked out from the glide's progress, since asking for a computed style restyles the page.
    const progress = this.#animation?.effect?.getComputedTiming().progress;
    if (this.held || typeof progress !== "number") return this.held ?? this.spot;
    const [from, to] = [this.#glideFrom, this.spot];
    return { x: from.x + (to.x - from.x) * progress, y: from.y + (to.y - from.y) * progress };
  }

  /** @param {Point | null} point */
  hold(point) {
    const changed = !this.held !== !point;
    this.held = point;
    if (changed) {
      this.stopGlide();
      this.element.classList.toggle("held", Boolean(point));
      this.#stack(null);
    }
    this.element.style.transform = this.#transform(point ?? this.spot);
  }

  /** @param {Spot} spot @param {Geometry} geometry @param {number} under how many cards lie on it */
  place(spot, geometry, under) {
    const { card, pile, visible, movable } = spot;
    const { element } = this;
    const named = visible && card && card !== "??" ? card : null;
    this.spot = spot;
    this.origin = geometry.piles[pile];
    // A move leaves most cards as they were, so skip the DOM writes for those.
    const placed = `${pile} ${spot.index} ${card} ${spot.x} ${spot.y} ${spot.width} ${spot.height} ${visible} ${movable} ${named && under} ${this.origin.x} ${this.origin.y}`;
    if (placed === this.#placed) return;
    this.#placed = placed;
    Object.assign(element.style, {
      width: `${spot.width}px`,
      height: `${spot.height}px`,
      transform: this.#transform(this.held ?? spot),
    });
    this.#stack(this.#level);
    const stacked = !visible && pile.length > 1 && spot.index % (card ? 52 : 6) > 0;
    element.classList.toggle("stacked", stacked);
    element.classList.toggle("fanned", spot.width < geometry.w);
    element.classList.toggle("faceless", card === "??");
    const label = named && { card: cardName(named), pile: pileName(pile), count: under };
    set(element, {
      "data-card": named,
      "data-in": named && pile,
      role: named && (movable ? "button" : "img"),
      tabindex: movable ? 0 : null,
      "aria-label": label && t(under ? "table.under" : "table.in", label),
      "aria-hidden": named ? null : true,
    });
  }

  /** Draws or removes the face. Returns whether the card turned over. @param {Design} design */
  drawFace(design, force = false) {
    const card = this.spot.card === "??" ? null : this.spot.card;
    if (card === this.#face && !force) return false;
    const turned = !card !== !this.#face;
    this.#face = card;
    // A face-up card has its back only while it flips, which redrawing its face must not cut short.
    const flipping = !turned && this.#back.isConnected;
    fill(this.art, card && face(card, design), (!card || flipping) && this.#back);
    this.art.classList.toggle("up", Boolean(card));
    return turned;
  }

  stopGlide() {
    if (!this.#animation) return;
    this.#animation.cancel();
    this.#animation = null;
    clearTimeout(this.#startTimer);
    this.#stack(null);
  }

  /**
   * Animates the card from `from` to where it has already been placed. So input never waits for
   * an animation, and cancelling one leaves the card in the right place.
   * @param {Point} from
   * @param {number} wait
   * @param {number} level its z-index until it starts to move
   * @param {number} order later cards fly over earlier ones; if negative, its z-index is left alone
   * @param {number} w a card's width
   * @param {boolean} [turning] whether it opens out from edge-on as it goes, as if turned over
   */
  glide(from, wait, level, order, w, turning = false) {
    this.stopGlide();
    this.#glideFrom = from;
    const far = Math.hypot(from.x - this.spot.x, from.y - this.spot.y) / w;
    const duration = animationScale() * (150 + 62 * Math.sqrt(far));
    const delay = animationScale() * wait;
    const start = `${this.#transform(from)} scaleX(${turning ? 0.02 : 1})`;
    const path = { transform: [start, `${this.#transform(this.spot)} scaleX(1)`] };
    const easing = "cubic-bezier(.25,.7,.25,1)";
    const animation = this.element.animate(path, { duration, delay, easing, fill: "backwards" });
    this.#animation = animation;
    animation.onfinish = () => animation === this.#animation && this.stopGlide();
    if (order < 0) return;
    // z-index is set by a timer, since animating it would repaint the whole table in every frame.
    this.#stack(delay ? level : GLIDING_Z + order);
    if (delay) this.#startTimer = setTimeout(() => this.#stack(GLIDING_Z + order), delay);
  }

  /**
   * Opens the card out from edge-on. Only one that has to `wait` shows its back closing first,
   * since Chrome draws a back's picture afresh in every frame in which it is scaled.
   * @param {number} wait
   */
  flip(wait) {
    const duration = animationScale() * 200;
    const edgeOn = "scale(.02,1.07)";
    if (!wait) {
      const opening = { transform: [edgeOn, "none"], easing: "ease-out" };
      return void this.art.animate(opening, duration * 0.8);
    }
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration, delay: animationScale() * wait, fill: "backwards" };
    this.art.animate(
      { transform: ["none", edgeOn, "none"], easing: ["ease-in", "ease-out"] },
      timing,
    );
    this.art.append(this.#back);
    const hiding = this.#back.animate({ opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, timing);
    hiding.onfinish = () => this.#face && this.#back.remove();
  }

  shake() {
    const translate = ["0", "-7%", "6%", "-4%", "2%", "0"];
    this.art.animate({ translate }, animationScale() * 300);
  }

  /** @param {number | null} level */
  #stack(level) {
    const { index } = this.spot;
    this.#level = level;
    this.element.style.zIndex = `${this.held ? index + 3 * GLIDING_Z : (level ?? index + 1)}`;
  }

  /** @param {Point} point */
  #transform({ x, y }) {
    return `translate(${x - this.origin.x}px,${y - this.origin.y}px)`;
  }
}
