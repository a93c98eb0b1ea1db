// Takes the figure alone from each court card of Adrian Kennard's deck, and inks it to match ours.

import { svg } from "../shell/dom.js";
import { figures, SUITS } from "./faces.js";

/** @type {Record<string, string>} */
const INKS = { "#FC4": "#e9b949", red: "#c5302b", "#44F": "#27477d", black: "#1b2029" };

/** Resolves once all twelve have come or failed. A card without its figure still plays. */
export const arrived = Promise.allSettled(
  [..."JQK"].flatMap((rank) => Object.keys(SUITS).map((suit) => fetchFigure(rank + suit))),
);

/** @param {string} card */
async function fetchFigure(card) {
  const response = await fetch(`/static/vendor/cards/${card}.svg`, { priority: "low" });
  if (!response.ok) return;
  const source = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  // Each layer of ink is a symbol on this grid, printed once each way up.
  const layers = [...source.querySelectorAll('symbol[viewBox="0 0 1300 2000"]')];
  const grid = "translate(-82.4 -130.4)scale(.12677 .1304)";
  const printed = layers.flatMap((layer) =>
    [grid, `rotate(180)${grid}`].map((transform) =>
      svg(
        "g",
        { transform },
        [...layer.children].map((part) => copy(part, card[1])),
      ),
    ),
  );
  figures.set(card, svg("g", {}, printed));
}

/** @param {Element} part @param {string} suit @returns {SVGElement} */
function copy(part, suit) {
  const transform = part.getAttribute("transform") ?? "";
  if (part.localName === "use") {
    const size = Number(part.getAttribute("height"));
    const centred = `${transform}translate(${size / 2} ${size / 2})scale(${size / 24})`;
    return svg("path", { class: "pip", d: SUITS[suit], transform: centred });
  }
  const attributes = Object.fromEntries(
    [...part.attributes].map(({ name, value }) => [name, INKS[value] ?? value]),
  );
  const children = [...part.children].map((child) => copy(child, suit));
  return svg(part.localName === "g" ? "g" : "path", attributes, children);
}
