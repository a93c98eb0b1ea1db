// The table of a month's daily deals.

import { api } from "../../net/api.js";
import { h } from "../../shell/dom.js";
import { formatDate } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { audience } from "../boards/audience.js";
import { createBoard } from "../boards/board.js";
import { drawChoice, drawFromQuery } from "../parts/blocks.js";

/** @param {AbortSignal} signal */
export function createMonthTable(signal) {
  const board = createBoard(signal, { keepsPage: false });
  const title = h("h2");
  let draw = drawFromQuery(new URLSearchParams(location.search));
  let month = "";

  /** @param {string} wanted as "2026-03" @param {boolean} [spoken] */
  function show(wanted, spoken) {
    month = wanted;
    const name = t("daily.month", { month: formatDate(month, { month: "long", year: "numeric" }) });
    title.textContent = name;
    element.hidden = false;
    const route = "/daily/months/{month}/leaderboard/{draw}";
    board.show((page) => api("GET", route, { month, draw, ...audience(), ...page }), {
      label: `${name}: ${t(`shell.draw${draw}`)}`,
      columns: ["wins", "time"],
      empty: h("p", { class: "daily-nobody" }, t("daily.day.nobody")),
      size: 10,
      spoken,
    });
  }

  const modes = drawChoice(draw, (chosen) => {
    draw = chosen;
    show(month, true);
  });
  const element = h(
    "section",
    { class: "panel stack daily-month", hidden: true },
    title,
    h("p", { class: "soft" }, t("daily.month.how")),
    modes,
    board.element,
  );
  return { element, show };
}
