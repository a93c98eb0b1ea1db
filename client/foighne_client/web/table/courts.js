// Takes the figure alone from each court card of Adrian Kennard's deck, and inks it to match ours.

import { set, svg } from "../shell/dom.js";
import { figures, pips } from "./faces.js";

/** @type {Record<string, string>} */
const INKS = { "#FC4": "#e9b949", red: "#c5302b", "#44F": "#27477d", black: "#1b2029" };

/** Resolves once the figures have come or failed to. A card without its figure still plays. */
export const arrived = fetch("/static/vendor/courts.json", { priority: "low" })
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
  // Each layer of ink is a symbol on this grid, printed once each way up. Some are mirrored.
  const layer = 'symbol[viewBox="0 0 1300 2000"]';
  const mirror = source.querySelector(`${layer} g`)?.getAttribute("transform") ?? "";
  const grid = `translate(-82.4 -130.4)scale(.12677 .1304)${mirror}`;
  const inks = [...source.querySelectorAll(`${layer} path`)];
  const places = [...source.querySelectorAll(`${layer} use`)].map(placeOf);
  // Ink by ink, since the two halves overlap.
  const printed = [...inks.map(reinked), pips(card[1], places)].flatMap((ink) => [
    set(/** @type {Element} */ (ink.cloneNode()), { transform: grid }),
    set(ink, { transform: `rotate(180)${grid}` }),
  ]);
  figures.set(card, svg("g", {}, printed));
}

/** @param {Element} path */
function reinked(path) {
  const attributes = [...path.attributes].map(({ name, value }) => [name, INKS[value] ?? value]);
  return svg("path", Object.fromEntries(attributes));
}

/** Where our pip stands in for one of the figure's own. @param {Element} use */
function placeOf(use) {
  const size = Number(use.getAttribute("height"));
  const theirs = /** @type {SVGUseElement} */ (use).transform.baseVal.consolidate()?.matrix;
  const corner = DOMMatrix.fromMatrix(theirs);
  const { a, b, c, d, e, f } = corner.translate(size / 2, size / 2).scale(size / 24);
  return [a, b, c, d, e, f];
}
