// Mouse, pen and finger alike. A card is found by where it belongs, not by where it is gliding.

import { settings } from "../shell/settings.js";
import { PILES } from "./layout.js";

/** @import { Hand } from "./hand.js" */
/** @import { Piece, Point } from "./piece.js" */

const DRAG_PX = 6;
/** A finger that slips no further than this, and no longer, has still tapped. */
const SLIP = { px: 14, ms: 250 };
const DOUBLE_TAP = { px: 24, ms: 350 };

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Hand} hand */
export function followPointer(hand) {
  const { table } = hand;
  const { element } = table;
  /** @type {{id: number, pile: string, piece?: Piece, start: Point, at: number, run?: Piece[]} | null} */
  let press = null;
  /** The last tap that sent a card to its best place. @type {Point & {at: number} | null} */
  let lastTap = null;
  let corner = { x: 0, y: 0 };
  let clicks = 1;
  let releasedAt = -Infinity;
  let over = "";

  /** @param {PointerEvent} event */
  const pointOf = (event) => ({ x: event.clientX - corner.x, y: event.clientY - corner.y });

  /** @param {Point} point */
  function under({ x, y }) {
    const { w, h, gap, piles } = table.geometry;
    /** @param {Point} box */
    const within = (box, height = h) =>
      Math.abs(x - box.x - w / 2) <= (w + gap) / 2 && y >= box.y && y <= box.y + height;
    const piece = table.pieces.findLast(({ spot }) => within(spot));
    const pile =
      piece?.spot.pile ?? PILES.find((name) => within(piles[name], Number(name) ? Infinity : h));
    return pile ? { pile, piece } : null;
  }

  /** The pile that a dragged card overlaps most, a legal one before any other. @param {Piece} piece */
  function landing({ held, spot }) {
    const { w, h, piles } = table.geometry;
    const { targets } = hand;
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
    if (press?.run) hand.putBack();
    corner = element.getBoundingClientRect();
    const start = pointOf(event);
    const found = under(start);
    press = found && { ...found, id: event.pointerId, start, at: event.timeStamp };
    if (!found && event.target === element) hand.putBack();
    // Cards change parents as they move, which would lose a capture of their own.
    if (found && event.isTrusted) element.setPointerCapture(event.pointerId);
  });

  // Only the mouse's own event says whether the system took this for a double click.
  element.addEventListener("mousedown", (event) => {
    clicks = event.detail;
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const { piece, start } = press;
    const point = pointOf(event);
    if (!press.run && piece?.spot.live && hand.free && distance(point, start) > DRAG_PX) {
      if (piece.spot.pile !== press.pile) return;
      press.run = table.run(piece);
      over = "";
      hand.pickUp(piece, true);
    }
    if (!piece || !press.run || hand.piece !== piece) return;
    for (const each of press.run) {
      each.hold({ x: each.spot.x + point.x - start.x, y: each.spot.y + point.y - start.y });
    }
    const pile = landing(piece);
    if (pile === over) return;
    over = pile;
    const target = hand.targets?.find((to) => to[0] === pile[0]);
    table.light("over", target ? [table.top(target)] : []);
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { pile, piece, start, at, run } = press;
    const point = pointOf(event);
    press = null;
    releasedAt = event.timeStamp;
    if (run && piece) {
      if (hand.piece !== piece) return;
      if (distance(point, start) > SLIP.px || event.timeStamp - at > SLIP.ms) {
        const to = landing(piece);
        const foreseen = hand.targets;
        if (to) hand.putDown(to);
        else hand.putBack();
        // Until the rules have loaded the card waits, where it was dropped, for the server's word.
        setTimeout(() => hand.review(), foreseen ? 0 : 1200);
        return;
      }
      hand.letGo();
      table.release();
    } else if (pile !== "stock" && distance(point, start) > SLIP.px) return;

    const again =
      lastTap &&
      distance(start, lastTap) < DOUBLE_TAP.px &&
      (event.pointerType === "mouse" ? clicks > 1 : at - lastTap.at < DOUBLE_TAP.ms);
    const meant = !again || pile === "stock";
    const moved =
      !meant ||
      hand.touch(pile, piece?.spot.pile === pile ? piece : undefined, settings.tapToPickUp);
    lastTap = moved && !settings.tapToPickUp ? { ...start, at: event.timeStamp } : null;
  });

  element.addEventListener("pointercancel", (event) => {
    if (press?.id !== event.pointerId) return;
    if (press.run) hand.putBack();
    press = null;
  });

  // A screen reader or a voice command clicks with no pointer.
  element.addEventListener("click", (event) => {
    if (event.detail && event.timeStamp - releasedAt < 700) return;
    const found = table.locate(event.target);
    if (found) hand.touch(found.pile, found.piece, settings.tapToPickUp);
  });

  element.addEventListener("contextmenu", (event) => press && event.preventDefault());
}
