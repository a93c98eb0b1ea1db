// The boards of each draw mode, and with ?seed= a deal's own.

import { api, Refusal } from "../net/api.js";
import { dealPath } from "../play/dealing.js";
import { choice } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { navigate, replaceUrl, setTitle } from "../shell/router.js";
import { phrase, t } from "../shell/text.js";
import { createBoard } from "./board.js";
import { askedDraw, dealBoardPath, drawChoice, nothing, panel } from "./parts/blocks.js";
import { shortForm, VERBATIM } from "./parts/form.js";
import { Slot } from "./parts/slot.js";

/** @import { Visit } from "../shell/router.js" */

const ORDERS = ["time", "wins"];
const PERIODS = ["day", "week", "all"];

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, visit) {
  if (visit.signal.aborted) return;
  const seed = visit.query.get("seed");
  const finder = shortForm(
    { label: t("game.seed.label"), button: t("leaderboard.find.go"), input: VERBATIM },
    async (typed) => {
      const draw = askedDraw(new URLSearchParams(location.search));
      const path = dealBoardPath(await tidy(typed), draw);
      if (!visit.signal.aborted) await navigate(path);
    },
  );
  fill(
    root,
    h(
      "div",
      { class: "stack" },
      seed === null ? modeBoards(visit) : dealBoard(seed, visit),
      h(
        "div",
        { class: "columns" },
        panel(
          t("leaderboard.how"),
          h(
            "p",
            { class: "soft" },
            t(seed === null ? "leaderboard.how.body" : "leaderboard.how.deal"),
          ),
          h("p", {}, h("a", { href: "/help#ranking" }, t("leaderboard.how.more"))),
        ),
        panel(t("leaderboard.find"), h("p", { class: "soft" }, t("leaderboard.find.body")), finder),
      ),
    ),
  );
}

/** The seed that was meant, as the server tidies it. @param {string} typed @returns {Promise<string>} */
async function tidy(typed) {
  // Neither of these would reach the route: an address drops an empty part, and a part of dots.
  const reason = !typed.trim() ? "seed_empty" : /^\.+$/.test(typed) ? "seed_character" : null;
  if (reason) throw new Refusal({ code: "bad_request", reason, message: "That is no seed." });
  return (await api("GET", `/deals/${encodeURIComponent(typed)}`)).seed;
}

/** @param {Visit} visit */
function modeBoards({ query, signal }) {
  setTitle(t("shell.leaderboard"));
  const chosen = {
    draw: `${askedDraw(query)}`,
    by: ORDERS.find((by) => by === query.get("by")) ?? "time",
    period: PERIODS.find((period) => period === query.get("period")) ?? "all",
  };
  const board = createBoard(signal);
  /** @param {boolean} [spoken] */
  const show = (spoken) => {
    const { draw, by, period } = chosen;
    const names = [`shell.draw${draw}`, `leaderboard.by.${by}`, `game.place.${period}`];
    board.show(`/leaderboards/${draw}?by=${by}&period=${period}`, {
      label: names.map((name) => t(name)).join(", "),
      columns: by === "wins" ? ["wins", "time"] : ["time", "moves"],
      empty: nothing(
        t(`leaderboard.empty.${period}`),
        h("p", {}, t("leaderboard.empty.body")),
        h("a", { class: "button primary", href: "/" }, t("shell.play")),
      ),
      spoken,
    });
  };
  /** @param {Partial<typeof chosen>} change */
  const choose = (change) => {
    replaceUrl(`/leaderboard?${new URLSearchParams(Object.assign(chosen, change))}`);
    show(true);
  };
  show();
  return [
    h("h1", {}, t("shell.leaderboard")),
    h(
      "div",
      { class: "filters" },
      drawChoice(askedDraw(query), (draw) => choose({ draw: `${draw}` })),
      choice(
        t("leaderboard.by"),
        ORDERS.map((by) => [by, t(`leaderboard.by.${by}`)]),
        chosen.by,
        (by) => choose({ by }),
      ),
      choice(
        t("leaderboard.period"),
        PERIODS.map((period) => [period, t(`game.place.${period}`)]),
        chosen.period,
        (period) => choose({ period }),
      ),
    ),
    h("div", { class: "panel snug" }, board.element),
  ];
}

/** @param {string} typed @param {Visit} visit */
function dealBoard(typed, { query, signal }) {
  setTitle(t("game.dealBoard"));
  const slot = new Slot(signal);
  slot.load(
    () => tidy(typed),
    (seed) => {
      const board = createBoard(signal);
      const play = h("a", { class: "button primary" }, t("game.seed.play"));
      /** @param {number} draw @param {boolean} [spoken] */
      const show = (draw, spoken) => {
        replaceUrl(dealBoardPath(seed, draw));
        play.href = dealPath({ seed, draw });
        board.show(`/deals/${seed}/leaderboard/${draw}`, {
          label: `${t("game.dealBoard")}, ${t(`shell.draw${draw}`)}`,
          empty: nothing(t("leaderboard.empty.deal"), h("p", {}, t("leaderboard.empty.deal.body"))),
          spoken,
        });
      };
      show(askedDraw(query));
      return [
        h(
          "p",
          {},
          phrase("leaderboard.seed", { seed: h("code", {}, seed) }),
          " ",
          h("span", { class: "tag held" }, t("leaderboard.practice")),
        ),
        h(
          "div",
          { class: "filters spread" },
          drawChoice(askedDraw(query), (draw) => show(draw, true)),
          play,
        ),
        h("div", { class: "panel snug" }, board.element),
      ];
    },
  );
  const all = h("a", { href: "/leaderboard" }, t("leaderboard.all"));
  return [h("div", { class: "page-head" }, h("h1", {}, t("game.dealBoard")), all), slot.element];
}
