import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { audienceChoice } from "../boards/audience.js";
import { AsyncView } from "../parts/async-view.js";
import { DRAWS } from "../parts/blocks.js";
import { createCalendar } from "./calendar.js";
import { dayName, fetchCalendar } from "./deals.js";
import { createMidnightClock } from "./midnight.js";
import { createMonthTable } from "./month.js";
import { todaysDeal } from "./today.js";

const RULES = ["same", "first", "midnight", "secret"];

/** Today's two deals, the month's table, the calendar and the rules. @param {AbortSignal} signal */
export function overview(signal) {
  const deals = new AsyncView(signal, "daily");
  const clock = createMidnightClock(() => deals.reload(), signal);
  const monthTable = createMonthTable(signal);
  const calendar = createCalendar(signal, monthTable.show);
  const date = h("p", { class: "lead" });
  const zone = h("span");
  let today = "";

  deals.load(fetchCalendar, (month) => {
    if (today && today !== month.today) announce(t("daily.newDay"));
    calendar.show(month);
    today = month.today;
    date.textContent = dayName(today);
    clock.set(month.ends_in_ms);
    const both = DRAWS.map((draw) => todaysDeal(month, draw, signal));
    return h("div", { class: "daily-deals" }, both);
  });
  api("GET", "/site").then(
    ({ timezone }) => zone.append(" ", t("daily.zone", { zone: timezone.replaceAll("_", " ") })),
    // The failure is ignored because `deals` already shows an error if the server is unreachable.
    () => {},
  );

  const rules = RULES.map((name) =>
    h(
      "div",
      {},
      h("dt", {}, t(`daily.rule.${name}`)),
      h("dd", {}, t(`daily.rule.${name}.body`), name === "midnight" && zone),
    ),
  );
  return [
    h(
      "header",
      { class: "daily-head" },
      h("div", {}, h("h1", {}, t("shell.daily")), date),
      audienceChoice(() => deals.reload()),
      h("p", { class: "daily-left" }, h("small", {}, t("daily.left")), " ", clock.element),
    ),
    deals.element,
    h(
      "div",
      { class: "daily-deals daily-rest" },
      calendar.element,
      monthTable.element,
      h("section", { class: "daily-rules" }, h("h2", {}, t("daily.rules")), h("dl", {}, rules)),
    ),
  ];
}
