// Today's deal in one draw mode: the player's attempt, and the leaderboard.

import { client } from "../../games/client.js";
import { whenPrepared } from "../../games/preparing.js";
import { createDealingSign, offerToFinish } from "../../play/dealing.js";
import { confirm } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { formatDuration, formatNumber } from "../../shell/format.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { createBoard } from "../boards/board.js";
import { figures } from "../parts/blocks.js";
import { levelTag } from "../parts/levels.js";
import { createStatusLine } from "../parts/status-line.js";
import { dailyBoard, dayName, dealOf } from "./deals.js";
import { outcomeOf } from "./outcome.js";
import { shareLine } from "./share.js";

/** @import { Attempt, Calendar, Draw } from "../../generated/wire" */

/** @param {Calendar} calendar @param {Draw} draw @param {AbortSignal} signal */
export function todaysDeal(calendar, draw, signal) {
  const { today } = calendar;
  const { streak, best_streak, level, winners_today = 0 } = calendar[`draw${draw}`];
  const { attempt, mark, won } = outcomeOf(dealOf(calendar, draw, today));
  const open = client.open.find((game) => game.kind === "daily" && game.draw === draw);
  const earlier = open?.day && open.day !== today ? { id: open.id, day: open.day } : null;
  const closed = attempt && attempt.status !== "playing";
  const underWay = closed ? open?.day === today : Boolean(attempt);
  const statusLine = createStatusLine("daily");
  const sign = createDealingSign();

  async function play() {
    if (earlier && !(await mayLeave(earlier, sign.during))) return;
    const onWait = () => statusLine.say(t("level.preparing"));
    const deal = () => sign.during(client.deal({ kind: "daily", draw }));
    const game = await whenPrepared(deal, onWait, signal);
    if (game && !signal.aborted) navigate(`/daily?game=${game.view.id}`);
  }

  const title = h("h2", { id: `daily-draw${draw}` }, t(`shell.draw${draw}`), levelTag(level));
  const button = h(
    "button",
    {
      class: (!won || underWay) && "daily-go",
      "aria-describedby": title.id,
      "data-key": `play${draw}`,
      onclick: () => statusLine.attempt(play),
    },
    t(underWay ? "daily.carryOn" : closed ? "daily.again" : "daily.play"),
  );
  const board = createBoard(signal);
  board.show(dailyBoard(today, draw), {
    label: t("daily.board.named", { draw: t(`shell.draw${draw}`) }),
    empty: h(
      "p",
      { class: "daily-nobody" },
      t(winners_today ? "daily.day.nobody" : "daily.board.empty"),
    ),
    size: 10,
  });
  const backs = Array.from({ length: draw }, () =>
    h("img", { src: "/static/art/back.svg", alt: "" }),
  );
  return h(
    "section",
    { class: "panel daily-deal", "aria-labelledby": title.id },
    h(
      "div",
      { class: "daily-cloth" },
      h("div", { class: "daily-fan", "data-won": won }, backs),
      h("div", {}, title, h("p", {}, attempt ? describeAttempt(attempt) : t(`daily.fresh${draw}`))),
      button,
    ),
    h(
      "div",
      { class: "stack" },
      sign.element,
      statusLine.element,
      earlier &&
        h(
          "p",
          { class: "notice" },
          t("daily.earlier", { day: dayName(earlier.day) }),
          " ",
          h("a", { href: `/daily?game=${earlier.id}` }, t("daily.earlier.finish")),
        ),
      attempt?.status === "abandoned" && h("p", { class: "notice" }, t("daily.repeat")),
      figures([
        [t("daily.streak"), formatNumber(streak)],
        [t("daily.bestStreak"), formatNumber(best_streak)],
        [t("daily.winners"), formatNumber(winners_today)],
      ]),
      won &&
        attempt &&
        shareLine({ ...attempt, day: today, draw, streak, repeat: mark === "wonAgain" }),
      h("div", {}, h("h3", {}, t("daily.board")), board.element),
    ),
  );
}

/** How an attempt at a day's deal went. @param {Attempt} attempt */
export function describeAttempt({ status, off_boards_because: why, time_ms, moves }) {
  const told = t(`daily.attempt.${status}`, {
    time: formatDuration(time_ms),
    moves: t("format.moves", { count: moves }),
  });
  return why ? `${told} ${t(`game.unranked.${why}`)}` : told;
}

/**
 * Whether an earlier day's open game is out of the way: given up, or finished if that wins it.
 * @param {{id: string, day: string}} earlier
 * @param {import("../../play/dealing.js").WaitFor} waitFor
 */
async function mayLeave({ id, day }, waitFor) {
  const game = await waitFor(client.openGame(id));
  if (game.view.can_finish) {
    if (!(await offerToFinish(game, t("daily.earlier.finishFirst", { day: dayName(day) }))))
      return false;
    await waitFor(game.settled());
    return true;
  }
  const [title, yes] = [t("daily.earlier.ask"), t("daily.play")];
  return confirm({ title, body: t("daily.earlier.body", { day: dayName(day) }), yes });
}
