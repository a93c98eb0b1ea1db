// A list that is fetched a page at a time.

import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { createPager } from "./pager.js";
import { Slot } from "./slot.js";

/** @import { Child } from "../../shell/dom.js" */
/** @typedef {string | number} Mark a cursor or an offset */

/**
 * @template Row
 * @param {AbortSignal} signal
 * @param {object} list
 * @param {string} list.label
 * @param {(from: Mark) => Promise<{rows: Row[], next: Mark | null}>} list.ask "" is the start
 * @param {(rows: Row[]) => Child} list.draw
 * @param {() => Child} list.empty
 * @param {string} [list.topic]
 */
export function createPaged(signal, { label, ask, draw, empty, topic }) {
  const slot = new Slot(signal, topic);
  /** Where each page that has been reached begins. @type {Mark[]} */
  const starts = [""];
  let page = 0;
  const pager = createPager(label, slot.element, (step) => open(page + step, true));
  const element = h("div", {}, slot.element, pager.element);

  /** @param {number} wanted @param {boolean} [spoken] @returns {Promise<void>} */
  const open = (wanted, spoken) =>
    slot.load(
      () => ask(starts[wanted]),
      ({ rows, next }) => {
        // The last row of a later page has gone.
        if (!rows.length && wanted) return void open(wanted - 1);
        page = wanted;
        starts[page + 1] = next ?? "";
        pager.show(page, next !== null);
        if (spoken) announce(t("parts.listed", { label, page: page + 1, count: rows.length }));
        return rows.length ? draw(rows) : empty();
      },
    );
  open(0);
  const restart = () => {
    page = 0;
    pager.show(page, false);
    return open(page, true);
  };
  return { element, restart, refresh: () => open(page) };
}

/** A query string, without what is empty. @param {Record<string, string | number | null>} values */
export function search(values) {
  const given = Object.entries(values).filter(([, value]) => value);
  return `${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}
