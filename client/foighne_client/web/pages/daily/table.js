// An attempt at a daily deal, on the table.

import { offerToFinish } from "../../play/dealing.js";
import { createPlayScreen } from "../../play/screen.js";
import { confirm } from "../../shell/dialog.js";
import { fill, h } from "../../shell/dom.js";
import { formatDate, formatNumber } from "../../shell/format.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { figures } from "../parts/blocks.js";
import { dailyBoard, fetchCalendar } from "./deals.js";
import { createMidnightClock } from "./midnight.js";
import { shareLine } from "./share.js";

/** @import { Game } from "../../games/types" */
/** @import { GameView } from "../../generated/wire" */

const ICONS = {
  back: "M4 6h16v14H4ZM4 10h16M8 3v4M16 3v4",
  giveUp: "M6 6l12 12M18 6 6 18",
};

/** @param {Game} game @param {string} day */
export function dailyTable(game, day) {
  const back = { label: t("daily.back"), run: () => navigate("/daily") };
  const timeLeft = h("p");
  const date = formatDate(day, { day: "numeric", month: "short" });
  const title = t("daily.title", { date });
  // A phone in portrait hides the heading, so there this link shows the title instead.
  const link = h("a", { href: "/daily" }, h("span", {}, title), h("span", {}, back.label));
  const side = h("div", { class: "daily-side" }, link, timeLeft);
  let over = false;

  async function giveUp() {
    if (game.view.can_finish) return offerToFinish(game);
    const first = game.view.ranked;
    const [ask, body] = [
      t("daily.giveUp.ask"),
      t(first ? "daily.giveUp.first" : "daily.giveUp.body"),
    ];
    const [yes, no] = [t("game.resign"), t("game.keepPlaying")];
    if (await confirm({ title: ask, body, yes, no, danger: true })) game.resign();
  }

  const menu = () => [
    { ...back, icon: ICONS.back },
    {
      label: t("game.resign"),
      icon: ICONS.giveUp,
      run: giveUp,
      disabled: game.view.status !== "playing",
    },
  ];
  /** @param {GameView} view @returns {Promise<import("../../play/screen.js").WinPart>} */
  const win = async (view) => ({
    body: await winSummary(view, day),
    actions: [{ ...back, kind: "primary", focus: true }],
  });
  const screen = createPlayScreen(game, { title, side, menu, win });

  /** Checks whether the day has ended. After a failure, reconnecting calls it again. */
  async function checkDay() {
    const calendar = await fetchCalendar().catch(() => null);
    if (!calendar || over || screen.signal.aborted) return;
    if (calendar.today === day) clock.set(calendar.ends_in_ms);
    else endDay();
  }

  function endDay() {
    over = true;
    fill(timeLeft, t("daily.dayOver"));
    const onward = { label: t("daily.toToday"), run: back.run };
    if (game.view.status === "playing") screen.say(t("daily.midnight"), [onward]);
  }

  function update() {
    const { seed, status } = game.view;
    if (seed && !over) endDay();
    screen.messages.banner("daily", status === "abandoned" && t("daily.gaveUp"), [back]);
  }

  const clock = createMidnightClock(checkDay, screen.signal);
  fill(timeLeft, h("small", {}, t("daily.left")), " ", clock.element);
  screen.signal.addEventListener("abort", game.subscribe(update));
  const { unranked_because, status } = game.view;
  if (unranked_because === "repeat" && status === "playing") screen.say(t("daily.repeat"));
  update();
  checkDay();
  return screen;
}

/** The win dialog's place, streak and share line. @param {GameView} view @param {string} day */
async function winSummary({ draw, ranked, ranked_ms, moves, unranked_because }, day) {
  if (unranked_because === "late") return null;
  const [calendar, board] = await Promise.all([
    fetchCalendar().catch(() => null),
    dailyBoard(day, draw)({ limit: 1 }).catch(() => null),
  ]);
  const streak = calendar?.[`draw${draw}`].streak ?? 0;
  /** @type {[string, string][]} */
  const earned = [[t("daily.streak"), formatNumber(streak)]];
  if (ranked && board?.me) earned.unshift([t("daily.place"), formatNumber(board.me.rank)]);
  const repeat = unranked_because === "repeat";
  return [
    calendar && h("div", { class: "places" }, figures(earned)),
    ranked && board?.me_left_out && h("p", { class: "notice" }, t(`game.${board.me_left_out}`)),
    shareLine({ day, draw, time_ms: ranked_ms, moves, streak, repeat }),
  ];
}
