// Taps and drags by mouse, pen or finger. Hit tests use a card's final place, even while it glides.

import { settings } from "../shell/settings.js";
import { PILES } from "./layout.js";

/** @import { Controller } from "./controller.js" */
/** @import { Sprite, Point } from "./sprite.js" */

const DRAG_PX = 6;
/** A drag within this distance and time counts as a tap. */
const SLIP = { px: 14, ms: 250 };
/** Long enough for a dropped card to land. */
const LANDING_MS = 250;
const DOUBLE_TAP = { px: 24, ms: 350 };

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Controller} controller */
export function listenToPointer(controller) {
  const { table } = controller;
  const { element } = table;
  /** @type {{id: number, pile: string, sprite?: Sprite, start: Point, at: number, run?: Sprite[]} | null} */
  let press = null;
  /** The last tap that picked a card up or sent it to its best place. @type {Point & {at: number, pile: string} | null} */
  let lastTap = null;
  let corner = { x: 0, y: 0 };
  let clicks = 1;
  let releasedAt = -Infinity;
  let over = "";

  element.tabIndex = -1;

  /** @param {PointerEvent} event */
  const pointOf = (event) => ({ x: event.clientX - corner.x, y: event.clientY - corner.y });

  /** @param {Point} point */
  function hitTest({ x, y }) {
    const { w, h, gap, piles } = table.geometry;
    /** @param {Point} box */
    const within = (box, height = h) =>
      Math.abs(x - box.x - w / 2) <= (w + gap) / 2 && y >= box.y && y <= box.y + height;
    const sprite = table.sprites.findLast(({ spot }) => within(spot));
    const pile =
      sprite?.spot.pile ?? PILES.find((name) => within(piles[name], Number(name) ? Infinity : h));
    return pile ? { pile, sprite } : null;
  }

  /** The pile that a dragged card overlaps most, a legal one before any other. @param {Sprite} sprite */
  function dropTarget({ held, spot }) {
    const { w, h, piles } = table.geometry;
    const { targets } = controller;
    let [best, most] = ["", 0];
    for (const pile of PILES.slice(2)) {
      if (!held) break;
      const { x, y } = piles[pile];
      const down = Number(pile) ? Math.min(h, held.y + h - y) : h - Math.abs(held.y - y);
      const share = (Math.max(w - Math.abs(held.x - x), 0) * Math.max(down, 0)) / (w * h);
      const legal = share > 0.12 && targets?.some((to) => to[0] === pile[0]);
      const worth = share + (legal ? 1 : pile === spot.pile && share > 0.6 ? 2 : 0);
      if (worth > most) [best, most] = [pile, worth];
    }
    return best;
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button || (press && !event.isPrimary)) return;
    if (press?.run) controller.putBack();
    corner = element.getBoundingClientRect();
    const start = pointOf(event);
    const found = hitTest(start);
    press = found && { ...found, id: event.pointerId, start, at: event.timeStamp };
    if (!found && event.target === element) controller.putBack();
    // Capture on the table: a card is re-parented when it moves, which would release its capture.
    if (found && event.isTrusted) element.setPointerCapture(event.pointerId);
  });

  // Pointer events have no click count, so read it from the mouse event.
  element.addEventListener("mousedown", (event) => {
    clicks = event.detail;
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const { sprite, start } = press;
    const point = pointOf(event);
    if (
      !press.run &&
      sprite?.spot.movable &&
      controller.canPlay &&
      distance(point, start) > DRAG_PX
    ) {
      if (sprite.spot.pile !== press.pile) return;
      press.run = table.run(sprite);
      over = "";
      controller.pickUp(sprite, true);
      // Moving a card that has the focus makes the browser restyle the page twice more at the drop.
      if (element.contains(document.activeElement)) element.focus({ preventScroll: true });
    }
    if (!sprite || !press.run || controller.picked !== sprite) return;
    for (const each of press.run) {
      each.hold({ x: each.spot.x + point.x - start.x, y: each.spot.y + point.y - start.y });
    }
    const pile = dropTarget(sprite);
    if (pile === over) return;
    over = pile;
    const target = controller.targets?.find((to) => to[0] === pile[0]);
    table.highlight("over", target ? [table.top(target)] : []);
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { pile, sprite, start, at, run } = press;
    const point = pointOf(event);
    press = null;
    releasedAt = event.timeStamp;
    if (run && sprite) {
      setTimeout(() => document.activeElement === element && table.focus(pile), LANDING_MS);
      if (controller.picked !== sprite) return;
      if (distance(point, start) > SLIP.px || event.timeStamp - at > SLIP.ms) {
        const to = dropTarget(sprite);
        const predicted = controller.targets;
        if (to) controller.putDown(to);
        else controller.putBack();
        // Until the rules have loaded, the card stays where it was dropped while the server answers.
        setTimeout(() => controller.sync(), predicted ? 0 : 1200);
        return;
      }
      controller.deselect();
      table.release();
    } else if (pile !== "stock" && distance(point, start) > SLIP.px) return;

    const again =
      lastTap &&
      distance(start, lastTap) < DOUBLE_TAP.px &&
      (event.pointerType === "mouse" ? clicks > 1 : at - lastTap.at < DOUBLE_TAP.ms);
    // A card that has just been picked up may be put on the next pile at once, but not put back.
    const ignored = again && pile !== "stock" && (!controller.picked || pile === lastTap?.pile);
    const moved =
      ignored ||
      controller.activate(
        pile,
        sprite?.spot.pile === pile ? sprite : undefined,
        settings.tapToPickUp,
      );
    const counts = settings.tapToPickUp ? controller.picked : moved;
    lastTap = counts ? { ...start, at: event.timeStamp, pile } : null;
  });

  element.addEventListener("pointercancel", (event) => {
    if (press?.id !== event.pointerId) return;
    if (press.run) controller.putBack();
    press = null;
  });

  // A screen reader or a voice command clicks with no pointer.
  element.addEventListener("click", (event) => {
    if (event.detail && event.timeStamp - releasedAt < 700) return;
    const found = table.locate(event.target);
    if (found) controller.activate(found.pile, found.sprite, settings.tapToPickUp);
  });

  element.addEventListener("contextmenu", (event) => press && event.preventDefault());
}
