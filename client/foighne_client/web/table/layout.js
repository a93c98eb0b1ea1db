// Where everything lies, for a table of a given size. Lengths without a unit are card widths.

/** @import { TableView } from "../generated/wire" */

export const COLUMNS = [..."1234567"];
export const FOUNDATIONS = ["fC", "fD", "fH", "fS"];
export const PILES = ["stock", "waste", ...FOUNDATIONS, ...COLUMNS];

const CARD_HEIGHT = 1.4;
const FINGER_PX = 24.5;

/** @typedef {ReturnType<typeof measure>} Geometry */
/**
 * A card's place. `card` is null if it is face down; `width` and `height` are of the part that no
 * other card covers; `visible` cards are on show, and `movable` ones can be picked up.
 * @typedef {{pile: string, index: number, card: string | null, x: number, y: number,
 *   width: number, height: number, visible: boolean, movable: boolean}} Spot
 */

/**
 * Picks the largest card size at which the longest column (six down, thirteen up) stays readable,
 * so the size never changes in play. On a `low` screen the other piles are beside the columns.
 * @param {number} width
 * @param {number} height
 * @param {boolean} mirrored
 */
export function measure(width, height, mirrored) {
  let w = Math.min(width / 7.56, height / 6.9, 210);
  const cramped = w < 76;
  if (cramped) w = Math.min(w, height / 7.65);
  const beside = Math.min(width / 9.8, height / 6.1);
  const low = w < 64 && beside > w;
  w = Math.max(Math.floor(low ? beside : w), 10);
  const h = w * CARD_HEIGHT;
  const across = low ? 9 : 7;
  const gap = Math.min(w * 0.2, (width - (low ? 9.3 : 7) * w) / (across + 1));
  const left = (width - across * w - (across - 1) * gap) / 2;
  const margin = Math.round(Math.min(w * 0.14, height / 60));
  // A tall phone has room to spare, which brings the cards a little nearer the thumb.
  const pad = margin + Math.min(Math.max((height - w * 10.5) * 0.3, 0), w * 0.7);
  /** @param {number} place @param {number} y */
  const at = (place, y, mirror = mirrored) => {
    const n = mirror ? across - 1 - place : place;
    const apart = low && n % 8 === 0 ? (n ? 0.15 : -0.15) * w : 0;
    return { x: Math.round(left + n * (w + gap) + apart), y: Math.round(y) };
  };
  /** @type {Record<string, {x: number, y: number}>} */
  const piles = { stock: at(0, pad), waste: low ? at(0, pad + h + w * 0.2) : at(1, pad) };
  FOUNDATIONS.forEach((pile, n) => {
    piles[pile] = low ? at(8, pad + n * (h + w * 0.1)) : at(mirrored ? n : n + 3, pad, false);
  });
  COLUMNS.forEach((pile, n) => {
    piles[pile] = at(low ? n + 1 : n, low ? pad : pad + h + w * 0.2, false);
  });
  return { w, h, gap, piles, low, mirrored, small: cramped, bottom: height - margin };
}

/**
 * @param {TableView} view
 * @param {Geometry} geometry
 * @param {number} draw
 * @param {number} reserved pixels at the bottom of the table to keep clear, if the columns can
 * @returns {Spot[]}
 */
export function arrange(view, geometry, draw, reserved) {
  const { w, h, piles, low, mirrored } = geometry;
  /** @type {Spot[]} */
  const spots = [];
  /** @param {string} pile @param {number} index @param {string | null} card @param {Partial<Spot>} more */
  const lay = (pile, index, card, more) => {
    const spot = {
      pile,
      index,
      card,
      ...piles[pile],
      width: w,
      height: h,
      visible: false,
      ...more,
    };
    spots.push({ movable: spot.visible && card !== "??", ...spot });
  };

  for (let index = 0; index < view.stock; index++) {
    const lift = Math.floor(index / 6) * Math.max(1, Math.round(w / 90));
    lay("stock", index, null, { y: piles.stock.y - lift });
  }

  const fanned = Math.min(draw, view.waste.length);
  view.waste.forEach((card, index) => {
    const place = index - (view.waste.length - fanned);
    const step = Math.round(w * (low ? 0.5 : 0.46));
    const shift = step * (Math.max(place, 0) - (mirrored && !low ? fanned - 1 : 0));
    const covered = place < fanned - 1;
    lay("waste", index, card, {
      ...(low ? { y: piles.waste.y + shift } : { x: piles.waste.x + shift }),
      ...(covered && { movable: false, [low ? "height" : "width"]: step }),
      visible: place >= 0,
    });
  });

  for (const pile of FOUNDATIONS) {
    const count = view.foundations[pile[1]];
    for (let index = 0; index < count; index++) {
      lay(pile, index, "A23456789TJQK"[index] + pile[1], { visible: index === count - 1 });
    }
  }

  view.columns.forEach(({ down, up }, n) => {
    const pile = COLUMNS[n];
    const [downStep, upStep] = steps(down, Math.max(up.length - 1, 0), geometry, reserved);
    /** @param {number} index */
    const top = (index) =>
      Math.round(
        piles[pile].y + Math.min(index, down) * downStep + Math.max(index - down, 0) * upStep,
      );
    for (let index = 0; index < down + up.length; index++) {
      const height = index < down + up.length - 1 ? top(index + 1) - top(index) : h;
      lay(pile, index, up[index - down] ?? null, { y: top(index), height, visible: index >= down });
    }
  });
  return spots;
}

/**
 * The vertical offsets between face-down cards and between face-up ones. A long column is
 * compressed, its face-down cards first, but never so far as to hide a card's rank and suit.
 * @param {number} down @param {number} up @param {Geometry} geometry @param {number} reserved
 */
function steps(down, up, { w, h, small, piles, bottom }, reserved) {
  const room = bottom - piles[1].y - h;
  const [tight, index] = [w * 0.065, w * (small ? 0.34 : 0.27)];
  const fit = Math.max(
    room - reserved,
    Math.min(room, down * tight + up * Math.max(index, FINGER_PX)),
  );
  const easy = Math.max(FINGER_PX, w * (small ? 0.56 : 0.275));
  const upStep = Math.min(easy, (fit - down * tight) / (up || 1));
  return [Math.min(w * (small ? 0.2 : 0.13), (fit - up * upStep) / (down || 1)), upStep];
}
