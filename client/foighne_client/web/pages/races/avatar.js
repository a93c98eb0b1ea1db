import { h } from "../../shell/dom.js";

/** @import { Racer } from "../../generated/wire" */

const COLOURS = 10;
/** @type {WeakMap<Racer, number>} */
export const colours = new WeakMap();

/** A racer's initial, on their colour. @param {Racer} racer */
export function avatar(racer) {
  const { name } = racer;
  const initial = /[\p{L}\p{N}]/u.exec(name)?.[0] ?? [...name][0];
  const attributes = {
    class: "race-avatar",
    "data-colour": colours.get(racer),
    "aria-hidden": true,
  };
  return h("span", { ...attributes, "data-initial": initial.toUpperCase() });
}

/** A racer's colour comes from their id, unless an earlier racer has taken it. @param {Racer[]} racers */
export function assignColours(racers) {
  const taken = new Set();
  for (const racer of racers) {
    if (taken.size === COLOURS) taken.clear();
    let colour = Number.parseInt(racer.id.slice(0, 6), 16) % COLOURS;
    while (taken.has(colour)) colour = (colour + 1) % COLOURS;
    taken.add(colour);
    colours.set(racer, colour);
  }
}
