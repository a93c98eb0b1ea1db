// The names as they were understood, for the leader to correct before anyone is made.

import { MAX_NAME } from "../../generated/constants.js";
import { field } from "../../shell/controls.js";
import { fill, h, icon, set } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { createStatusLine } from "../parts/status-line.js";
import { faultsOf } from "./name-faults.js";

/** @import { NameList } from "../../generated/wire" */
/** @typedef {NonNullable<NameList["layout"]>} Layout */

/** @type {Layout[]} */
const LAYOUTS = ["first_last", "last_first", "separate", "first_only"];

/**
 * @param {NameList} read
 * @param {string[]} members the names that the group has already
 * @param {{reread(layout: Layout): Promise<void>, make(names: string[]): Promise<void>, back(): void}} steps
 */
export function checkList(read, members, steps) {
  const statusLine = createStatusLine("classes");
  let rows = read.names.map(nameRow);
  const list = h("ol", { class: "name-list" });
  const make = h("button", { class: "primary" });
  const summary = h("p");
  const onclick = () => keep((row) => row.fault !== "member" && row.fault !== "twice", 0);
  const dropRepeats = h("button", { type: "button", onclick }, t("classes.repeats.drop"));
  const trouble = h("div", { class: "notice with-action" }, summary, dropRepeats);
  const names = () => rows.map(({ input }) => input.value.trim()).filter(Boolean);

  /** @param {string} name */
  function nameRow(name) {
    const { element, input } = field("", { value: name, autocomplete: "off", oninput: check });
    const onclick = () => keep((other) => other !== row, rows.indexOf(row));
    const remove = h("button", { type: "button", class: "quiet", onclick });
    /** @type {{input: HTMLInputElement, remove: HTMLElement, element: Element, fault?: string | null}} */
    const row = { input, remove, element: h("li", {}, element, remove) };
    fill(remove, icon("M7 7l10 10M17 7 7 17"));
    return row;
  }

  /** @param {(row: (typeof rows)[number]) => boolean} wanted @param {number} focusAt */
  function keep(wanted, focusAt) {
    rows = rows.filter(wanted);
    draw();
    (rows[Math.min(focusAt, rows.length - 1)]?.remove ?? add).focus();
  }

  function draw() {
    fill(
      list,
      rows.map(({ element }) => element),
    );
    check();
  }

  function check() {
    const typed = rows.map(({ input }) => input.value);
    for (const [n, fault] of faultsOf(typed, members).entries()) {
      const { input, remove, element } = Object.assign(rows[n], { fault });
      const why = fault && t(`classes.fault.${fault}`, { most: MAX_NAME });
      for (const label of element.querySelectorAll("label")) fill(label, n + 1);
      for (const line of element.querySelectorAll(".fault")) fill(line, why);
      set(input, { "aria-label": t("classes.nth", { n: n + 1 }), "aria-invalid": Boolean(fault) });
      set(remove, { "aria-label": t("classes.drop", { name: typed[n] }) });
    }
    const faulty = rows.filter(({ fault }) => fault);
    trouble.hidden = !faulty.length;
    dropRepeats.hidden = faulty.every(({ fault }) => fault === "long");
    fill(summary, t("classes.faults", { count: faulty.length }));
    fill(make, t("classes.make", { count: names().length }));
    make.disabled = !names().length;
  }

  const addName = () => {
    rows.push(nameRow(""));
    draw();
    rows[rows.length - 1].input.focus();
  };
  const add = h("button", { type: "button", onclick: addName }, t("classes.add"));
  // Not a form, in which Enter after correcting one name would make everyone.
  make.onclick = () => {
    const faulty = rows.find(({ fault }) => fault);
    if (faulty) faulty.input.focus();
    else statusLine.attempt(() => steps.make(names()));
  };
  draw();
  return [
    read.layout &&
      layoutField(read.layout, (chosen) => statusLine.attempt(() => steps.reread(chosen))),
    trouble,
    list,
    read.left_out.length > 0 && leftOut(read.left_out),
    statusLine.element,
    h("div", { class: "row" }, make, add, h("button", { onclick: steps.back }, t("classes.back"))),
  ];
}

/** @param {Layout} chosen @param {(layout: Layout) => unknown} choose */
function layoutField(chosen, choose) {
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { id: "layout", "data-key": "layout", onchange: () => choose(LAYOUTS[select.selectedIndex]) },
    LAYOUTS.map((name) => h("option", { selected: name === chosen }, t(`classes.layout.${name}`))),
  );
  return h(
    "div",
    { class: "field layout" },
    h("label", { for: "layout" }, t("classes.layout")),
    select,
  );
}

/** @param {string[]} lines */
function leftOut(lines) {
  return h(
    "details",
    { class: "soft", open: lines.length < 6 },
    h("summary", {}, t("classes.leftOut", { number: lines.length })),
    h(
      "ul",
      {},
      lines.map((line) => h("li", {}, h("bdi", {}, line))),
    ),
  );
}
