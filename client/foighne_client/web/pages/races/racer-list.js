/** @import { Racer } from "../../generated/wire" */
/** @typedef {{element: HTMLElement, update?: (racer: Racer) => void}} Row */

/**
 * Keeps one child of `parent` for each racer, in order. A row is reused until its racer is renamed,
 * so that it keeps its focus and can be animated.
 * @param {HTMLElement} parent
 * @param {(racer: Racer) => Row} make
 */
export function createRacerList(parent, make) {
  const key = (/** @type {Racer} */ { id, name }) => `${id} ${name}`;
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
