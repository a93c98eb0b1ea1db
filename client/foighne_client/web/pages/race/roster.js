/** @import { Racer } from "./types" */
/** @typedef {{element: HTMLElement, update?: (racer: Racer) => void}} Row */

/**
 * Keeps one child of `parent` for each racer, in order. A row lasts while its racer's `key` does,
 * so that it keeps its focus and can be animated.
 * @param {HTMLElement} parent
 * @param {(racer: Racer) => Row} make
 * @param {(racer: Racer) => string} [key]
 */
export function createRoster(parent, make, key = ({ id, name }) => `${id} ${name}`) {
  /** @type {Map<string, Row>} */
  let rows = new Map();
  /** @param {Racer[]} racers */
  return (racers) => {
    const old = rows;
    rows = new Map(racers.map((racer) => [key(racer), old.get(key(racer)) ?? make(racer)]));
    for (const [name, { element }] of old) if (!rows.has(name)) element.remove();
    for (const [n, { element, update }] of [...rows.values()].entries()) {
      if (parent.children[n] !== element) parent.insertBefore(element, parent.children[n] ?? null);
      update?.(racers[n]);
    }
  };
}
