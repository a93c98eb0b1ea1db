// Card faces, drawn 100 wide. Ranks and suits are paths, so no font can change them.

import { svg } from "../shell/dom.js";

/** @import { Design } from "./layout.js" */

/** A rank's height with its stroke. */
const RANK_INK = 23.5;

/** Strokes, 20 high. @type {Record<string, string>} */
const RANKS = {
  A: "M0 20 6.5 0 13 20M2.2 14h8.6",
  2: "M.8 5.2C.8 2 3 0 6.2 0s5.4 2 5.4 5.2C11.6 10 2 14 .6 20H12",
  3: "M1 0h10L5.2 7.8C9.2 7.5 12 10 12 13.8 12 17.5 9.4 20 6 20 3.4 20 1.3 18.7.4 16.5",
  4: "M9.5 20V0L0 14.5h13",
  5: "M11 0H2.4L1.3 9C2.5 7.8 4.2 7.2 6 7.2c3.6 0 6 2.6 6 6.3S9.4 20 5.9 20C3.4 20 1.4 18.8.5 16.8",
  6: "M10.5 1.3C9.5.4 8.2 0 6.8 0 2.6 0 .3 4 .3 11v2.8a5.9 6.2 0 1 0 11.8 0 5.9 6.2 0 1 0-11.8 0",
  7: "M.3 0H12C7.5 6 5 12.5 4.5 20",
  8: "M6.2 9.2a5 4.6 0 1 0 0-9.2 5 4.6 0 1 0 0 9.2 5.9 5.4 0 1 1 0 10.8 5.9 5.4 0 1 1 0-10.8",
  9: "M1.9 18.7c1 .9 2.3 1.3 3.7 1.3 4.2 0 6.5-4 6.5-11V6.2a5.9 6.2 0 1 0-11.8 0 5.9 6.2 0 1 0 11.8 0",
  T: "M-.4 2.2 2.2 0v20M8 6a5 6 0 0 1 10 0v8a5 6 0 0 1-10 0Z",
  J: "M5.5 0h5.5v14.6a5.2 5.4 0 0 1-10.4 0",
  Q: "M0 7a6.5 7 0 0 1 13 0v6a6.5 7 0 0 1-13 0ZM7.5 13.5l6.5 7",
  K: "M1 0v20M12 0 1 12.5M5.2 8 12.5 20",
};

/** Filled shapes, 20 high, centred on 0,0. `pips` needs absolute coordinates. @type {Record<string, string>} */
export const SUITS = {
  C: "M-2.6-1.7C-4.8-3.3-5.1-6.4-3.4-8.4-1.6-10.4 1.6-10.4 3.4-8.4 5.1-6.4 4.8-3.3 2.6-1.7 4.7-3.2 7.7-2.5 9-.3 10.3 2 9.5 4.9 7.2 6 4.9 7.2 2 6.2 1 3.8 1.2 7 2 8.8 3.4 10L-3.4 10C-2 8.8-1.2 7-1 3.8-2 6.2-4.9 7.2-7.2 6-9.5 4.9-10.3 2-9-.3-7.7-2.5-4.7-3.2-2.6-1.7Z",
  D: "M0-10Q3.6-4.5 8.2 0 3.6 4.5 0 10-3.6 4.5-8.2 0-3.6-4.5 0-10Z",
  H: "M0 9.7C-2.5 5.5-9.4 1.5-9.4-4.2-9.4-7.3-7.3-9.3-4.8-9.3-2.5-9.3-.7-7.8 0-5.6.7-7.8 2.5-9.3 4.8-9.3 7.3-9.3 9.4-7.3 9.4-4.2 9.4 1.5 2.5 5.5 0 9.7Z",
  S: "M0-10C2.5-6 9-2.5 9 2.3 9 5 7 6.6 4.8 6.6 3.2 6.6 1.8 5.8 1 4.6 1.2 7 2 8.8 3.4 10L-3.4 10C-2 8.8-1.2 7-1 4.6-1.8 5.8-3.2 6.6-4.8 6.6-7 6.6-9 5-9 2.3-9-2.5-2.5-6 0-10Z",
};

/** Heights of the pips at each side and down the middle. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [41, 99]],
  3: [[], [41, 70, 99]],
  4: [[41, 99], []],
  5: [[41, 99], [70]],
  6: [[41, 70, 99], []],
  7: [[41, 70, 99], [55.5]],
  8: [
    [41, 70, 99],
    [55.5, 84.5],
  ],
  9: [[37, 59, 81, 103], [70]],
  T: [
    [37, 59, 81, 103],
    [48, 92],
  ],
};

/** The court figures, once courts.js has fetched them. @type {Map<string, SVGElement>} */
export const courtFigures = new Map();

/** A cache, since the cards of a suit share most of their pips. @type {Map<string, string>} */
const pipPaths = new Map();

/**
 * Many pips as one path, since the browser restyles every element of a card that moves.
 * @param {string} suit
 * @param {number[][]} places each a matrix
 */
export function pips(suit, places, name = "pip") {
  const key = `${suit}${places}`;
  const path =
    pipPaths.get(key) ??
    places
      .map(([a, b, c, d, e, f]) =>
        SUITS[suit].replace(
          /(-?\d*\.?\d+) ?(-?\d*\.?\d+)/g,
          (_, x, y) => ` ${(a * x + c * y + e).toFixed(2)} ${(b * x + d * y + f).toFixed(2)}`,
        ),
      )
      .join("");
  // Each size of window has its own, so resizing would fill the cache without end.
  if (pipPaths.size > 500) pipPaths.clear();
  pipPaths.set(key, path);
  return svg("path", { class: name, d: path });
}

/** @param {string} suit @param {number} x @param {number} y @param {number} scale @param {string} [name] */
const pip = (suit, x, y, scale, name) => pips(suit, [[scale, 0, 0, scale, x, y]], name);

/** @param {string} rank @param {string} transform */
function numeral(rank, transform) {
  return svg("path", { class: "rank", d: RANKS[rank], transform });
}

/**
 * The bold and large-print faces: an index right across the top, over one large pip. A bold court
 * has its figure there, which large print leaves out so that the card's colour is plain to see.
 * @param {string} card @param {Design} design
 */
function boldFace(card, design) {
  const [rank, suit] = card;
  const [index, height] = [design.index * 100, design.height * 100];
  const ink = index - (design.style === "large" ? 9.5 : 7.5);
  const tall = ink / RANK_INK;
  const wide = Math.min(tall * 1.12, rank === "T" ? 1.8 : 2.1);
  const corner = ink / 20;
  const figure = design.style === "bold" && courtFigures.get(card)?.cloneNode(true);
  return [
    figure
      ? svg("g", { class: "middle", transform: `translate(50 ${index + 78})scale(.58)` }, figure)
      : pip(suit, 50, (index + height) / 2, Math.min(3.7, (height - index) / 27), "pip middle"),
    numeral(rank, `translate(${5.5 + 2.2 * wide} ${5 + 1.75 * tall})scale(${wide} ${tall})`),
    pip(suit, 95 - 9.4 * corner, 5 + ink / 2, corner, "pip corner"),
    pip(suit, 25, index + 26, 1.9, "pip beneath"),
  ];
}

/** @param {string} card */
function classicFace(card) {
  const [rank, suit] = card;
  const index = () => [
    numeral(rank, "translate(8 6.5)scale(.88 .84)"),
    pip(suit, rank === "T" ? 35 : 31, 15, 0.8, "pip corner"),
  ];
  return [middle(card), ...index(), svg("g", { transform: "rotate(180 50 70)" }, index())];
}

/** @param {string} card */
function middle(card) {
  const [rank, suit] = card;
  if (rank in PIPS) {
    const [sides, centre] = PIPS[rank];
    const size = sides.length > 3 ? 0.92 : 1.14;
    /** @param {number} x @param {number} y */
    const at = (x, y) => (y > 70 ? [-size, 0, 0, -size, x, y] : [size, 0, 0, size, x, y]);
    const places = [
      ...sides.flatMap((y) => [at(29, y), at(71, y)]),
      ...centre.map((y) => at(50, y)),
    ];
    return pips(suit, places);
  }
  if (rank === "A") {
    const ring = "M50 37a33 33 0 1 0 0 66 33 33 0 1 0 0-66m0 3a30 30 0 1 0 0 60 30 30 0 1 0 0-60";
    return [svg("path", { class: "rule", d: ring }), pip(suit, 50, suit === "H" ? 72 : 69.5, 2.1)];
  }
  const figure = courtFigures.get(card)?.cloneNode(true);
  return [
    figure
      ? svg("g", { transform: "translate(50 70)scale(.376 .337)" }, figure)
      : pip(suit, 50, 70, 2.1),
    svg("path", { class: "rule", d: "M19 26h62v88H19Z" }),
  ];
}

/** @param {string} card @param {Design} design */
export function face(card, design) {
  const viewBox = `0 0 100 ${design.height * 100}`;
  const parts = design.style === "classic" ? classicFace(card) : boldFace(card, design);
  // Some forced dark modes cannot be declined. They darken CSS backgrounds but not SVG, so the
  // face has a ground of its own, or black suits would vanish.
  const ground = svg("rect", { class: "ground", rx: 8, width: "100%", height: "100%" });
  const attributes = { class: `face suit-${card[1]}`, viewBox, "aria-hidden": true };
  return svg("svg", attributes, ground, ...parts);
}

/** The outline that shows where a pile belongs. @param {string} pile */
export function pileOutline(pile) {
  const again = "M68 70a18 18 0 1 1-6-13.4M63 45v12H51";
  const mark =
    pile === "stock"
      ? svg("path", { class: "rank", d: again })
      : pile[0] === "f"
        ? pip(pile[1], 50, 70, 2.2)
        : pile !== "waste" && numeral("K", "translate(40 55)scale(1.5)");
  return svg("svg", { class: "outline", viewBox: "0 0 100 140", "aria-hidden": true }, mark);
}
