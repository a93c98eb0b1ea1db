// Choosing a range of dates.

import { api } from "../../net/api.js";
import { field } from "../../shell/controls.js";
import { h, set } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { addDays, mondayOf } from "./dates.js";

/**
 * @typedef {object} RangeContext
 * @property {import("../../generated/wire").Site} site
 * @property {Record<string, string>} filters its `from` and `to` are the days, or empty
 * @property {(change: Record<string, string>) => void} setFilters
 * @property {AbortSignal} signal
 */

/** Weeks begin on Monday. @param {string} today @returns {Record<string, [from: string, to: string]>} */
function presets(today) {
  const monday = mondayOf(today);
  return {
    all: ["", ""],
    today: [today, today],
    thisWeek: [monday, today],
    lastWeek: [addDays(monday, -7), addDays(monday, -1)],
    month: [addDays(today, -29), today],
  };
}

/** @param {RangeContext} context @param {() => unknown} changed */
export function rangePicker({ site, filters, setFilters, signal }, changed) {
  const ends = ["from", "to"].map((name) => {
    const end = field(t(`parts.range.${name}`), {
      type: "date",
      value: filters[name],
      max: "9999-12-31",
    });
    // A date input discards an invalid value, so reading it back validates the URL's.
    filters[name] = end.input.value;
    return end;
  });
  const [from, to] = ends;
  const mark = () => {
    for (const { button, name } of buttons) {
      const days = presets(site.today)[name];
      set(button, { "aria-pressed": days[0] === filters.from && days[1] === filters.to });
    }
  };
  const apply = () => {
    const backwards = to.input.value !== "" && from.input.value > to.input.value;
    to.complain(backwards ? t("parts.range.backwards") : "");
    // Even dates that cannot be shown, so that a download never uses others than those in sight.
    setFilters({ from: from.input.value, to: to.input.value });
    mark();
    // While a year is being typed, the input holds 0002, then 0020 and 0202.
    const halfTyped = ends.some(({ input }) => input.value.startsWith("0"));
    if (!backwards && !halfTyped) changed();
  };
  const buttons = Object.keys(presets(site.today)).map((name) => {
    const onclick = async () => {
      // Fetch today's date again: the page may have been open overnight.
      site.today = (await api("GET", "/site").catch(() => site)).today;
      if (signal.aborted) return;
      [from.input.value, to.input.value] = presets(site.today)[name];
      apply();
    };
    return { name, button: h("button", { type: "button", onclick }, t(`parts.range.${name}`)) };
  });
  mark();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    apply();
  };
  return h(
    "form",
    { class: "range", "aria-label": t("parts.range"), onsubmit, onchange: apply },
    h(
      "div",
      { class: "presets" },
      buttons.map(({ button }) => button),
    ),
    h("div", { class: "dates" }, from.element, to.element, h("button", {}, t("parts.range.go"))),
    h("small", {}, t("parts.range.zone", { zone: site.timezone })),
  );
}
