// A table whose rows fold into small cards where there is no room for columns.

import { h } from "../../shell/dom.js";

/** @import { Child } from "../../shell/dom.js" */
/**
 * The first column is the row's header. A "number" is right-aligned; "actions" hides its heading.
 * @template Row
 * @typedef {[label: string, cell: (row: Row) => Child, kind?: "number" | "actions"]} Column
 */

/**
 * The ARIA roles are explicit because some browsers drop them when CSS changes a table's `display`.
 * @template Row
 * @param {string} label
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
export function dataTable(label, rows, columns) {
  const heads = columns.map(([name, , kind]) =>
    h(
      "th",
      { scope: "col", role: "columnheader", class: kind && `is-${kind}` },
      h("span", { class: kind === "actions" && "unseen" }, name),
    ),
  );
  /** @param {Row} row */
  const cells = (row) =>
    columns.map(([name, cell, kind], n) =>
      n
        ? h("td", { role: "cell", class: kind && `is-${kind}`, "data-label": name }, cell(row))
        : h("th", { scope: "row", role: "rowheader" }, cell(row)),
    );
  return h(
    "div",
    { class: "data-table" },
    h(
      "table",
      { role: "table", "aria-label": label },
      h("thead", { role: "rowgroup" }, h("tr", { role: "row" }, heads)),
      h(
        "tbody",
        { role: "rowgroup" },
        rows.map((row) => h("tr", { role: "row" }, cells(row))),
      ),
    ),
  );
}
