import { h } from "../../shell/dom.js";

const COLOURS = 10;

/** A racer's counter: their initial, on a colour that is theirs in every race. @param {{id: string, name: string}} racer */
export function token({ id, name }) {
  const initial = /[\p{L}\p{N}]/u.exec(name)?.[0] ?? [...name][0];
  const attributes = { class: "race-token", "data-colour": colourOf(id), "aria-hidden": true };
  return h("span", { ...attributes, "data-initial": initial.toUpperCase() });
}

/** @param {string} id */
export const colourOf = (id) => Number.parseInt(id.slice(0, 6), 16) % COLOURS;
