// Extracts the figure from each court card of Adrian Kennard's deck, and gives it our colours.

import { set, svg } from "../shell/dom.js";
import { courtFigures, pips } from "./faces.js";

/** @type {Record<string, string>} */
const COLOURS = { "#FC4": "#e9b949", red: "#c5302b", "#44F": "#27477d", black: "#1b2029" };

/** Resolves once the figures have come or failed to. A card without its figure still plays. */
export const loaded = fetch("/static/vendor/courts.json", { priority: "low" })
  .then((response) => response.json())
  .then(async (drawings) => {
    for (const [card, drawing] of Object.entries(drawings)) {
      addFigure(card, drawing);
      // One card at a time, so that a drag in progress stays smooth.
      await new Promise((resolve) => setTimeout(resolve));
    }
  })
  .catch(() => {});

/** @param {string} card @param {string} drawing */
function addFigure(card, drawing) {
  const source = new DOMParser().parseFromString(drawing, "image/svg+xml");
  // Each colour is an SVG symbol on this grid, drawn once each way up. Some are mirrored.
  const layer = 'symbol[viewBox="0 0 1300 2000"]';
  const mirror = source.querySelector(`${layer} g`)?.getAttribute("transform") ?? "";
  const grid = `translate(-82.4 -130.4)scale(.12677 .1304)${mirror}`;
  const layers = [...source.querySelectorAll(`${layer} path`)];
  const places = [...source.querySelectorAll(`${layer} use`)].map(placeOf);
  // Draw both halves in one colour before the next, since the halves overlap.
  const paths = [...layers.map(recoloured), pips(card[1], places)].flatMap((path) => [
    set(/** @type {Element} */ (path.cloneNode()), { transform: grid }),
    set(path, { transform: `rotate(180)${grid}` }),
  ]);
  courtFigures.set(card, svg("g", {}, paths));
}

/** @param {Element} path */
function recoloured(path) {
  const attributes = [...path.attributes].map(({ name, value }) => [name, COLOURS[value] ?? value]);
  return svg("path", Object.fromEntries(attributes));
}

/** The matrix that puts our pip in place of one of the original's. @param {Element} use */
function placeOf(use) {
  const size = Number(use.getAttribute("height"));
  const theirs = /** @type {SVGUseElement} */ (use).transform.baseVal.consolidate()?.matrix;
  const corner = DOMMatrix.fromMatrix(theirs);
  const { a, b, c, d, e, f } = corner.translate(size / 2, size / 2).scale(size / 24);
  return [a, b, c, d, e, f];
}
