// Where everything lies, for a table of a given size. Lengths without a unit are card widths.

/** @import { TableView } from "../generated/wire" */

export const COLUMNS = [..."1234567"];
export const FOUNDATIONS = ["fC", "fD", "fH", "fS"];
export const PILES = ["stock", "waste", ...FOUNDATIONS, ...COLUMNS];

/** A card's height: that of a poker card, or more where a small card has the room. */
const HEIGHT = { usual: 1.4, tallest: 1.6 };
/** How much of a card's top holds its rank and suit, for each style of face. */
const INDEX = { classic: 0.27, bold: 0.34, boldest: 0.42, large: 0.52 };
/** Narrower cards than this have the bold face. */
const CLASSIC_PX = 76;
/** The least that shows of a face-down card. */
const EDGE = 0.065;
const ROW_GAP = 0.2;
const FINGER_PX = 24.5;
/** The room that columns leave for a message: always for a line or two, and at most for buttons. */
const MESSAGE_PX = { brief: 72, tall: 130 };

/** @typedef {ReturnType<typeof measure>} Geometry */
/** @typedef {{leftHanded?: boolean, stockAtFoot?: boolean, largePrint?: boolean}} Choices */
/**
 * How faces are drawn. `index` and `height` are in card widths.
 * @typedef {{style: "classic" | "bold" | "large", index: number, height: number}} Design
 */
/**
 * A card's place. `card` is null if it is face down; `width` and `height` are of the part that no
 * other card covers; `visible` cards are on show, and `movable` ones can be picked up.
 * @typedef {{pile: string, index: number, card: string | null, x: number, y: number,
 *   width: number, height: number, visible: boolean, movable: boolean}} Spot
 */

/** @param {number} least @param {number} value @param {number} most */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * The height of the longest column (six down, thirteen up) with the rows above and below it.
 * @param {number} rows @param {number} index
 */
const heightNeeded = (rows, index) =>
  rows * HEIGHT.usual + (rows - 1) * ROW_GAP + 6 * EDGE + 12 * index;

/**
 * Picks the largest cards at which the longest column stays readable, so their size never changes
 * in play. On a `low` table the other piles are beside the columns.
 * @param {number} width @param {number} height @param {Choices} choices
 */
function sizeCards(width, height, { stockAtFoot, largePrint }) {
  const rows = stockAtFoot ? 3 : 2;
  /** @param {number} index */
  const fit = (index) => {
    const upright = Math.min(width / 7.4, height / heightNeeded(rows, index), 210);
    // The four foundations, one above another, are 5.9 high.
    const beside = Math.min(width / 9.8, height / Math.max(heightNeeded(1, index), 5.9), 210);
    const low = beside > upright && Boolean(upright < 64 || stockAtFoot || largePrint);
    return { low, w: Math.max(Math.floor(low ? beside : upright), 10) };
  };
  const style = largePrint ? "large" : fit(INDEX.classic).w < CLASSIC_PX ? "bold" : "classic";
  const { low, w } = fit(INDEX[style]);
  /** @param {number} index */
  const spare = (index) => height / w - heightNeeded(low ? 1 : rows, index);
  // Spare height goes first to a bigger index, and then to taller cards.
  const index = style === "bold" ? clamp(INDEX.bold, spare(0) / 12, INDEX.boldest) : INDEX[style];
  const extra = style === "classic" || low ? 0 : spare(Math.max(index, FINGER_PX / w)) / rows;
  const h = Math.floor(w * clamp(HEIGHT.usual, HEIGHT.usual + extra, HEIGHT.tallest));
  /** @type {Design} */
  const design = { style, index, height: h / w };
  return { w, h, low, design };
}

/** @param {number} width @param {number} height @param {Choices} choices */
export function measure(width, height, choices) {
  const { leftHanded = false, stockAtFoot = false } = choices;
  const margin = Math.round(Math.min(height / 60, 16));
  const { w, h, low, design } = sizeCards(width, height - 2 * margin, choices);
  const across = low ? 9 : 7;
  const gap = Math.min(w * 0.2, (width - (low ? 9.3 : 7) * w) / (across + 1));
  const left = (width - across * w - (across - 1) * gap) / 2;
  // A tall phone has room to spare, which brings the cards a little nearer the thumb.
  const top = margin + (stockAtFoot ? 0 : clamp(0, (height - w * 11.5) * 0.3, w * 0.7));
  const foot = height - margin - h;
  const row = h + w * ROW_GAP;
  // At the foot the stock is under the playing hand. At the top it is across the table from it.
  const stockRight = stockAtFoot !== leftHanded;
  /** @param {number} place @param {number} y */
  const at = (place, y, fromRight = false) => {
    const n = fromRight ? across - 1 - place : place;
    const apart = low && n % 8 === 0 ? (n ? 0.15 : -0.15) * w : 0;
    return { x: Math.round(left + n * (w + gap) + apart), y: Math.round(y) };
  };
  const stock = at(0, stockAtFoot ? foot : top, stockRight);
  const waste = low
    ? at(0, stockAtFoot ? foot - row : top + row, stockRight)
    : at(1, stock.y, stockRight);
  /** @type {Record<string, {x: number, y: number}>} */
  const piles = { stock, waste };
  FOUNDATIONS.forEach((pile, n) => {
    piles[pile] = low
      ? at(8, top + n * (h + w * 0.1), stockRight)
      : at(leftHanded ? n : n + 3, top);
  });
  COLUMNS.forEach((pile, n) => {
    piles[pile] = low ? at(n + 1, top) : at(n, top + row);
  });
  const footRow = stockAtFoot && !low ? row : 0;
  return {
    w,
    h,
    gap,
    piles,
    low,
    design,
    width,
    /** How much of the table's foot the stock and waste take from the columns. */
    footHeight: footRow && height - foot,
    /** The lowest that a column may reach. */
    bottom: height - margin - footRow,
    /** Whether the waste's top card stays put, with the fan spreading up or left of it. */
    fanBackwards: low ? stockAtFoot : stockRight,
  };
}

/**
 * @param {TableView} view
 * @param {Geometry} geometry
 * @param {number} draw
 * @param {number} reserved pixels at the bottom of the table to keep clear, if the columns can
 * @returns {Spot[]}
 */
export function arrange(view, geometry, draw, reserved) {
  const { w, h, piles, low, design, fanBackwards } = geometry;
  /** @type {Spot[]} */
  const spots = [];
  /** @param {string} pile @param {number} index @param {string | null} card @param {Partial<Spot>} more */
  const lay = (pile, index, card, more) => {
    const { x = piles[pile].x, y = piles[pile].y, width = w, height = h, visible = false } = more;
    const movable = more.movable ?? (visible && card !== "??");
    spots.push({ pile, index, card, x, y, width, height, visible, movable });
  };

  for (let index = 0; index < view.stock; index++) {
    const lift = Math.floor(index / 6) * Math.max(1, Math.round(w / 90));
    lay("stock", index, null, { y: piles.stock.y - lift });
  }

  const fanned = Math.min(draw, view.waste.length);
  view.waste.forEach((card, index) => {
    const place = index - (view.waste.length - fanned);
    const step = Math.round(w * (low ? Math.max(design.index, 0.5) : 0.5));
    const shift = step * (Math.max(place, 0) - (fanBackwards ? fanned - 1 : 0));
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
 * Where messages can go without covering a card, as distances from the table's edges. A column too
 * long to make room for them sends them to one side.
 * @param {TableView} view @param {Geometry} geometry
 */
export function messageArea(view, geometry) {
  const { w, h, gap, piles, bottom, width, footHeight } = geometry;
  const room = bottom - piles[1].y - h - MESSAGE_PX.tall;
  let [first, most, run] = [0, 0, 0];
  view.columns.forEach(({ down, up }, n) => {
    run = tightest(down, up.length - 1, geometry) > room ? 0 : run + 1;
    if (run > most) [first, most] = [n + 1 - run, run];
  });
  // A message cannot be read in less than three columns' width.
  if (most < 3) [first, most] = [0, 7];
  const left = piles[COLUMNS[first]].x;
  return { left, right: width - left - most * (w + gap) + gap, bottom: footHeight };
}

/**
 * How far a column's top card lies below its first, when it is as short as is easy to use.
 * @param {number} down @param {number} covered face-up cards under the top one @param {Geometry} geometry
 */
function tightest(down, covered, { w, design }) {
  return down * w * EDGE + covered * Math.max(w * design.index, FINGER_PX);
}

/**
 * The vertical offsets between face-down cards and between face-up ones. A long column is
 * compressed, its face-down cards first, but never so far as to hide a card's rank and suit.
 * @param {number} down @param {number} up @param {Geometry} geometry @param {number} reserved
 */
function steps(down, up, geometry, reserved) {
  const { w, h, low, design, piles, bottom } = geometry;
  const room = bottom - piles[1].y - h;
  const fit = Math.max(
    room - Math.max(reserved, MESSAGE_PX.brief),
    Math.min(room, tightest(down, up, geometry)),
  );
  const classic = design.style === "classic";
  const easy = Math.max(FINGER_PX, w * (classic ? 0.3 : Math.max(design.index + 0.06, 0.56)));
  const upStep = Math.min(easy, (fit - down * w * EDGE) / (up || 1));
  const easyDown = w * (classic ? 0.14 : low || w >= CLASSIC_PX ? 0.18 : 0.3);
  return [Math.min(easyDown, (fit - up * upStep) / (down || 1)), upStep];
}
