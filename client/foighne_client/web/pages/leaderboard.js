// The boards of each draw mode, and with ?seed= a deal's own.

import { api, Refusal } from "../net/api.js";
import { dealBoardPath, dealPath, findDeal } from "../play/dealing.js";
import { choice } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { navigate, replaceUrl, setTitle } from "../shell/router.js";
import { phrase, t } from "../shell/text.js";
import { createBoard } from "./boards/board.js";
import { AsyncView } from "./parts/async-view.js";
import { drawChoice, drawFromQuery, emptyState, panel } from "./parts/blocks.js";
import { shortForm, VERBATIM } from "./parts/form.js";

/** @import { Visit } from "../shell/router.js" */

const ORDERS = /** @type {const} */ (["time", "wins"]);
const PERIODS = /** @type {const} */ (["day", "week", "all"]);

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, visit) {
  if (visit.signal.aborted) return;
  const seed = visit.query.get("seed");
  const finder = shortForm(
    { label: t("game.seed.label"), button: t("leaderboard.find.go"), input: VERBATIM },
    async (typed) => {
      const deal = await findDeal(typed);
      const draw = deal.draw ?? drawFromQuery(new URLSearchParams(location.search));
      const path = dealBoardPath(await tidy(deal.seed), draw);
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

/** The seed that was meant, as the server tidies it. @param {string} typed */
async function tidy(typed) {
  // These would not reach the route: a URL's path cannot carry an empty segment, "." or "..".
  const reason = !typed.trim() ? "seed_empty" : /^\.+$/.test(typed) ? "seed_character" : null;
  if (reason) throw new Refusal({ code: "bad_request", reason, message: "That is no seed." });
  return (await api("GET", "/deals/{seed}", { seed: typed })).seed;
}

/** @param {Visit} visit */
function modeBoards({ query, signal }) {
  setTitle(t("shell.leaderboard"));
  const chosen = {
    draw: drawFromQuery(query),
    by: ORDERS.find((by) => by === query.get("by")) ?? "time",
    period: PERIODS.find((period) => period === query.get("period")) ?? "all",
  };
  const board = createBoard(signal);
  /** @param {boolean} [spoken] */
  const show = (spoken) => {
    const { draw, by, period } = chosen;
    const names = [`shell.draw${draw}`, `leaderboard.by.${by}`, `game.place.${period}`];
    board.show((page) => api("GET", "/leaderboards/{draw}", { ...chosen, ...page }), {
      label: names.map((name) => t(name)).join(", "),
      columns: by === "wins" ? ["wins", "time"] : ["time", "moves"],
      empty: emptyState(
        t(`leaderboard.empty.${period}`),
        h("p", {}, t("leaderboard.empty.body")),
        h("a", { class: "button primary", href: "/" }, t("shell.play")),
      ),
      spoken,
    });
  };
  /** @param {Partial<typeof chosen>} change */
  const choose = (change) => {
    const { draw, by, period } = Object.assign(chosen, change);
    replaceUrl(`/leaderboard?draw=${draw}&by=${by}&period=${period}`);
    show(true);
  };
  show();
  return [
    h("h1", {}, t("shell.leaderboard")),
    h(
      "div",
      { class: "filters" },
      drawChoice(drawFromQuery(query), (draw) => choose({ draw })),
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
  const content = new AsyncView(signal);
  content.load(
    () => tidy(typed),
    (seed) => {
      const board = createBoard(signal);
      const play = h("a", { class: "button primary" }, t("game.seed.play"));
      /** @param {import("../generated/wire").Draw} draw @param {boolean} [spoken] */
      const show = (draw, spoken) => {
        replaceUrl(dealBoardPath(seed, draw));
        play.href = dealPath({ seed, draw });
        board.show(
          (page) => api("GET", "/deals/{seed}/leaderboard/{draw}", { seed, draw, ...page }),
          {
            label: `${t("game.dealBoard")}, ${t(`shell.draw${draw}`)}`,
            empty: emptyState(
              t("leaderboard.empty.deal"),
              h("p", {}, t("leaderboard.empty.deal.body")),
            ),
            spoken,
          },
        );
      };
      show(drawFromQuery(query));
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
          drawChoice(drawFromQuery(query), (draw) => show(draw, true)),
          play,
        ),
        h("div", { class: "panel snug" }, board.element),
      ];
    },
  );
  const all = h("a", { href: "/leaderboard" }, t("leaderboard.all"));
  return [h("div", { class: "page-head" }, h("h1", {}, t("game.dealBoard")), all), content.element];
}
