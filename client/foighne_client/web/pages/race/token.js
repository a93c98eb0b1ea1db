import { h } from "../../shell/dom.js";

/** @import { Racer } from "./types" */

const COLOURS = 10;

/** A racer's counter: their initial, on their colour. @param {Racer} racer */
export function token({ name, colour }) {
  const initial = /[\p{L}\p{N}]/u.exec(name)?.[0] ?? [...name][0];
  const attributes = { class: "race-token", "data-colour": colour, "aria-hidden": true };
  return h("span", { ...attributes, "data-initial": initial.toUpperCase() });
}

/** A racer has the same colour in every race, unless an earlier one has it. @param {Racer[]} racers */
export function giveColours(racers) {
  const taken = new Set();
  for (const racer of racers) {
    if (taken.size === COLOURS) taken.clear();
    racer.colour = Number.parseInt(racer.id.slice(0, 6), 16) % COLOURS;
    while (taken.has(racer.colour)) racer.colour = (racer.colour + 1) % COLOURS;
    taken.add(racer.colour);
  }
}
