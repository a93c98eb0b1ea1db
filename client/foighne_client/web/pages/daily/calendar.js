// A month of daily deals, marked with how the player did.

import { announce } from "../../shell/announcer.js";
import { h, icon, set } from "../../shell/dom.js";
import { formatDate } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { AsyncView } from "../parts/async-view.js";
import { DRAWS } from "../parts/blocks.js";
import { openDay } from "./day.js";
import { dayName, dealOf, fetchCalendar } from "./deals.js";
import { MARKS, outcomeOf } from "./outcome.js";

/** @import { Calendar } from "../../generated/wire" */

const WEEK = [0, 1, 2, 3, 4, 5, 6];

/** The date of a month's nth day, which may overflow into another month. @param {string} month @param {number} day */
function dayIn(month, day, monthsOn = 0) {
  const [year, number] = month.split("-").map(Number);
  return new Date(Date.UTC(year, number - 1 + monthsOn, day)).toISOString().slice(0, 10);
}

/** @param {AbortSignal} signal @param {(month: string) => unknown} onShow */
export function createCalendar(signal, onShow) {
  const content = new AsyncView(signal, "daily");
  const title = h("h3", { id: "daily-month" });
  let [month, latest] = ["", ""];

  /** @param {string} wanted @param {() => Promise<Calendar>} request */
  function open(wanted, request) {
    month = wanted;
    title.textContent = formatDate(month, { month: "long", year: "numeric" });
    set(later, { "aria-disabled": month >= latest });
    content.load(request, grid);
    onShow(month);
  }

  /** @param {number} by @param {string} label @param {string} drawing */
  const monthButton = (by, label, drawing) => {
    const onclick = () => {
      const wanted = dayIn(month, 1, by).slice(0, 7);
      if (wanted > latest) return;
      open(wanted, () => fetchCalendar(wanted));
      announce(title.textContent);
    };
    const attributes = { class: "quiet", "aria-label": label, "data-repeats": true, onclick };
    return h("button", attributes, icon(drawing));
  };
  const earlier = monthButton(-1, t("daily.calendar.earlier"), "m14 6-6 6 6 6");
  const later = monthButton(1, t("daily.calendar.later"), "m10 6 6 6-6 6");
  const key = MARKS.map((mark) =>
    h("li", {}, h("i", { "data-mark": mark }), t(`daily.mark.${mark}`)),
  );
  const element = h(
    "section",
    { class: "panel daily-calendar", hidden: true },
    h("h2", {}, t("daily.calendar")),
    h("div", { class: "daily-months" }, earlier, title, later),
    content.element,
    h("ul", { "aria-hidden": true }, key),
  );

  /** @param {Calendar} present the month that today is in */
  function show(present) {
    // Someone who has turned back to an earlier month stays there.
    const browsing = month < latest;
    latest = present.month;
    element.hidden = false;
    if (browsing) open(month, () => fetchCalendar(month));
    else open(latest, async () => present);
  }
  return { element, show };
}

/** Weeks begin on Monday, as the leaderboards' do. @param {Calendar} calendar */
function grid(calendar) {
  const { month } = calendar;
  const monday = 1 - ((new Date(dayIn(month, 1)).getUTCDay() + 6) % 7);
  const weeks = [0, 1, 2, 3, 4, 5]
    .map((week) => WEEK.map((n) => dayIn(month, monday + week * 7 + n)))
    .filter((days) => days.some((day) => day.startsWith(month)));
  const names = weeks[0].map((day) => {
    const abbr = formatDate(day, { weekday: "long" });
    return h("th", { scope: "col", abbr }, formatDate(day, { weekday: "short" }));
  });
  const rows = weeks.map((days) =>
    h(
      "tr",
      {},
      days.map((day) => h("td", {}, day.startsWith(month) && square(calendar, day))),
    ),
  );
  return h(
    "table",
    { "aria-labelledby": "daily-month" },
    h("thead", {}, h("tr", {}, names)),
    h("tbody", {}, rows),
  );
}

/** @param {Calendar} calendar @param {string} day */
function square(calendar, day) {
  const number = Number(day.slice(8));
  const current = { "aria-current": day === calendar.today && "date" };
  const marks = DRAWS.flatMap((draw) => {
    const deal = dealOf(calendar, draw, day);
    return deal ? [{ draw, mark: outcomeOf(deal).mark }] : [];
  });
  if (!marks.length) return h("span", current, number);
  const told = marks.map(
    ({ draw, mark }) => `${t(`shell.draw${draw}`)}: ${t(`daily.mark.${mark}`)}`,
  );
  const label = [dayName(day), ...told].join(". ");
  const onclick = () => openDay(calendar, day);
  return h(
    "button",
    { ...current, "aria-label": label, "aria-haspopup": "dialog", onclick },
    number,
    h(
      "span",
      {},
      marks.map(({ draw, mark }) => h("i", { "data-mark": mark, "data-draw": draw })),
    ),
  );
}
