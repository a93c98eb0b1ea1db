// A list that is fetched a page at a time. Back and a reload return to the same page of it.

import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { recall, remember } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { AsyncView } from "./async-view.js";
import { createPager } from "./pager.js";

/** @import { Child } from "../../shell/dom.js" */

/**
 * @template Row
 * @template Cursor where a page begins: an offset, or the server's own cursor
 * @param {AbortSignal} signal
 * @param {object} list
 * @param {string} list.label
 * @param {(from?: Cursor) => Promise<{rows: Row[], next: Cursor | null}>} list.fetchRows
 * @param {(rows: Row[]) => Child} list.draw
 * @param {() => Child} list.empty
 * @param {string} [list.topic]
 */
export function createPagedList(signal, { label, fetchRows, draw, empty, topic }) {
  const content = new AsyncView(signal, topic);
  /** Where each page that has been reached begins. @type {(Cursor | undefined)[]} */
  const starts = recall(label) ?? [undefined];
  let page = starts.length - 1;
  const pager = createPager(label, content.element, (step) => open(page + step, true));
  const element = h("div", {}, content.element, pager.element);

  /** @param {number} wanted @param {boolean} [spoken] @returns {Promise<void>} */
  const open = (wanted, spoken) =>
    content.load(
      () => fetchRows(starts[wanted]),
      ({ rows, next }) => {
        // This page's last row has been removed, so go back a page.
        if (!rows.length && wanted) return void open(wanted - 1);
        page = wanted;
        remember(label, starts.slice(0, page + 1));
        starts[page + 1] = next ?? undefined;
        pager.show(page, next !== null);
        if (spoken) announce(t("parts.listed", { label, page: page + 1, count: rows.length }));
        return rows.length ? draw(rows) : empty();
      },
    );
  open(page);
  const restart = () => {
    page = 0;
    pager.show(page, false);
    return open(page, true);
  };
  return { element, restart, refresh: () => open(page) };
}
