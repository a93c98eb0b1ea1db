// One day of the calendar: each deal's seed, board and replays.

import { dealPath } from "../../play/dealing.js";
import { choice } from "../../shell/controls.js";
import { openDialog } from "../../shell/dialog.js";
import { fill, h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { createBoard } from "../boards/board.js";
import { DRAWS, drawOptions } from "../parts/blocks.js";
import { levelTag } from "../parts/levels.js";
import { dailyBoard, dayName, dealOf } from "./deals.js";
import { outcomeOf } from "./outcome.js";
import { describeAttempt } from "./today.js";

/** @import { Calendar, DailyDay, Draw } from "../../generated/wire" */

/** @param {Calendar} calendar @param {string} day */
export function openDay(calendar, day) {
  const closing = new AbortController();
  const board = createBoard(closing.signal, { keepsPage: false });
  const [own, secret] = [h("div", { class: "stack" }), h("div")];
  const draws = DRAWS.filter((draw) => dealOf(calendar, draw, day));

  /** @param {Draw} draw @param {boolean} [spoken] */
  function show(draw, spoken) {
    const deal = /** @type {DailyDay} */ (dealOf(calendar, draw, day));
    const { seed } = deal;
    const { attempt } = outcomeOf(deal);
    const replayable = seed && attempt && attempt.status !== "playing";
    const links = seed && [
      replayable &&
        h("a", { class: "button", href: `/replay/${attempt.game}` }, t("daily.day.replay")),
      h("a", { class: "button", href: dealPath({ seed, draw }) }, t("daily.day.practise")),
    ];
    fill(
      own,
      h(
        "p",
        {},
        attempt ? describeAttempt(attempt) : t("daily.attempt.none"),
        levelTag(deal.level),
      ),
      links && h("div", { class: "actions" }, links),
    );
    fill(secret, seedAndHash(deal));
    const label = t("daily.day.board", { draw: t(`shell.draw${draw}`) });
    const empty = h("p", { class: "daily-nobody" }, t("daily.day.nobody"));
    board.show(dailyBoard(day, draw), { label, empty, size: 10, spoken });
  }

  const first = draws.find((draw) => dealOf(calendar, draw, day)?.mine) ?? draws[0];
  const options = drawOptions(draws);
  const modes =
    draws.length > 1
      ? choice(t("daily.day.draw"), options, first, (draw) => show(draw, true))
      : h("h3", {}, options[0][1]);
  show(first);
  const body = [modes, own, board.element, secret];
  openDialog({ title: dayName(day), kind: "daily-day", body }).closed.then(() => closing.abort());
}

/** @param {DailyDay} deal */
function seedAndHash({ seed, seed_sha256 }) {
  return h(
    "details",
    {},
    h("summary", {}, t("game.details")),
    h(
      "dl",
      {},
      h("dt", {}, t("game.details.seed")),
      h("dd", {}, seed ? h("code", {}, seed) : t("daily.day.secret")),
      h("dt", {}, t("game.details.hash")),
      h("dd", {}, h("code", {}, seed_sha256)),
    ),
  );
}
