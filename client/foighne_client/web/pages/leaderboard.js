// The boards of each draw mode, and with ?seed= a deal's own.

import { api, Refusal } from "../net/api.js";
import { dealBoardPath, dealPath, findDeal } from "../play/dealing.js";
import { choice } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { navigate, replaceUrl, setTitle } from "../shell/router.js";
import { lookUp, phrase, t } from "../shell/text.js";
import { audience, audienceChoice, withAudience } from "./boards/audience.js";
import { createBoard } from "./boards/board.js";
import { AsyncView } from "./parts/async-view.js";
import { drawChoice, drawFromQuery, emptyState, panel } from "./parts/blocks.js";
import { shortForm, VERBATIM } from "./parts/form.js";

/** @import { Visit } from "../shell/router.js" */

const ORDERS = /** @type {const} */ (["time", "wins", "rating"]);
/** @type {Record<(typeof ORDERS)[number], import("./boards/board.js").Column[]>} */
const COLUMNS = { time: ["time", "moves"], wins: ["wins", "time"], rating: ["rating", "duels"] };
const PERIODS = /** @type {const} */ (["day", "week", "all"]);

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, visit) {
  if (visit.signal.aborted) return;
  const seed = visit.query.get("seed");
  const how = h("p", { class: "soft" });
  const finder = shortForm(
    { label: t("game.seed.label"), button: t("leaderboard.find.go"), input: VERBATIM },
    async (typed) => {
      const deal = await findDeal(typed);
      const draw = deal.draw ?? drawFromQuery(new URLSearchParams(location.search));
      const path = dealBoardPath(await tidy(deal.seed), draw, deal.variant);
      if (!visit.signal.aborted) await navigate(withAudience(path));
    },
  );
  fill(
    root,
    h(
      "div",
      { class: "stack" },
      seed === null ? modeBoards(visit, how) : dealBoard(seed, visit, how),
      h(
        "div",
        { class: "columns" },
        panel(
          t("leaderboard.how"),
          how,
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

/** @param {Visit} visit @param {HTMLElement} how says what ranks on the board */
function modeBoards({ query, signal }, how) {
  setTitle(t("shell.leaderboard"));
  const chosen = {
    draw: drawFromQuery(query),
    by: ORDERS.find((by) => by === query.get("by")) ?? "time",
    period: PERIODS.find((period) => period === query.get("period")) ?? "all",
  };
  const board = createBoard(signal);
  const periods = choice(
    t("leaderboard.period"),
    PERIODS.map((period) => [period, t(`game.place.${period}`)]),
    chosen.period,
    (period) => choose({ period }),
  );
  /** @param {boolean} [spoken] */
  const show = (spoken) => {
    const { draw, by, period } = chosen;
    const rated = by === "rating";
    periods.hidden = rated;
    how.textContent = t(rated ? "leaderboard.how.rating" : "leaderboard.how.body");
    const names = [`shell.draw${draw}`, `leaderboard.by.${by}`];
    if (!rated) names.push(`game.place.${period}`);
    const asked = { ...chosen, ...audience() };
    board.show((page) => api("GET", "/leaderboards/{draw}", { ...asked, ...page }), {
      label: names.map((name) => t(name)).join(", "),
      columns: COLUMNS[by],
      empty: nobodyYet(rated ? "rating" : period),
      spoken,
    });
  };
  /** @param {Partial<typeof chosen>} change */
  const choose = (change) => {
    const { draw, by, period } = Object.assign(chosen, change);
    replaceUrl(withAudience(`/leaderboard?draw=${draw}&by=${by}&period=${period}`));
    show(true);
  };
  show();
  return [
    h(
      "div",
      { class: "page-head" },
      h("h1", {}, t("shell.leaderboard")),
      audienceChoice(() => show(true)),
    ),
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
      periods,
    ),
    h("div", { class: "panel snug" }, board.element),
  ];
}

/** What an empty board says. @param {"rating" | (typeof PERIODS)[number]} which */
function nobodyYet(which) {
  if (audience().bots) return emptyState(t("leaderboard.empty.bots"));
  const [body, href, go] =
    which === "rating"
      ? ["leaderboard.empty.rating.body", "/duel", "leaderboard.empty.rating.go"]
      : ["leaderboard.empty.body", "/", "shell.play"];
  return emptyState(
    t(`leaderboard.empty.${which}`),
    h("p", {}, t(body)),
    h("a", { class: "button primary", href }, t(go)),
  );
}

/** @param {string} typed @param {Visit} visit @param {HTMLElement} how */
function dealBoard(typed, { query, signal }, how) {
  how.textContent = t("leaderboard.how.deal");
  const variant = query.get("variant") ?? "standard";
  const houseRules = variant !== "standard" && lookUp(`play.variant.${variant}`);
  setTitle(t("game.dealBoard"));
  const content = new AsyncView(signal);
  content.load(
    () => tidy(typed),
    (seed) => {
      const board = createBoard(signal);
      const play = h("a", { class: "button primary" }, t("game.seed.play"));
      let draw = drawFromQuery(query);
      /** @param {boolean} [spoken] */
      const show = (spoken) => {
        replaceUrl(withAudience(dealBoardPath(seed, draw, variant)));
        play.href = dealPath({ seed, draw });
        const asked = { seed, draw, ...audience() };
        board.show(
          (page) => api("GET", "/deals/{seed}/leaderboard/{draw}", { ...asked, ...page }),
          {
            label: `${t("game.dealBoard")}, ${t(`shell.draw${draw}`)}`,
            empty: asked.bots
              ? emptyState(t("leaderboard.empty.bots"))
              : emptyState(
                  t("leaderboard.empty.deal"),
                  h("p", {}, t("leaderboard.empty.deal.body")),
                ),
            spoken,
          },
        );
      };
      show();
      return [
        h(
          "p",
          {},
          phrase("leaderboard.seed", { seed: h("code", {}, seed) }),
          " ",
          h("span", { class: "tag held" }, t("leaderboard.practice")),
        ),
        houseRules && h("p", { class: "notice" }, t("leaderboard.standard", { rules: houseRules })),
        h(
          "div",
          { class: "filters spread" },
          drawChoice(draw, (chosen) => {
            draw = chosen;
            show(true);
          }),
          audienceChoice(() => show(true)),
          play,
        ),
        h("div", { class: "panel snug" }, board.element),
      ];
    },
  );
  const all = h("a", { href: "/leaderboard" }, t("leaderboard.all"));
  return [h("div", { class: "page-head" }, h("h1", {}, t("game.dealBoard")), all), content.element];
}
