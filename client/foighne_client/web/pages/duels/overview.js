// A panel for each draw mode, with the player's rating and the button that starts a duel.

import { client } from "../../games/client.js";
import { DUEL_MINUTES } from "../../generated/constants.js";
import { unreachable } from "../../net/api.js";
import { h } from "../../shell/dom.js";
import { navigate } from "../../shell/router.js";
import { settings } from "../../shell/settings.js";
import { t } from "../../shell/text.js";
import { AsyncView } from "../parts/async-view.js";
import { DRAWS } from "../parts/blocks.js";
import { createStatusLine } from "../parts/status-line.js";
import { formatRating, startDuel } from "./duel.js";

/** @import { Draw, Rating } from "../../generated/wire" */

const RULES = ["opponent", "winner", "fair", "rating"];

/** @param {AbortSignal} signal */
export function overview(signal) {
  const modes = new AsyncView(signal, "duel");
  const statusLine = createStatusLine("duel");

  /** @param {Draw} draw */
  const start = (draw) =>
    statusLine.attempt(async () => {
      const path = await startDuel(draw, signal);
      if (!signal.aborted) navigate(path);
    });

  modes.load(
    async () => (await client.stats()) ?? Promise.reject(unreachable()),
    (stats) =>
      h(
        "div",
        { class: "daily-deals" },
        // The mode that the player usually plays comes first, which on a phone is on top.
        (settings.draw === 1 ? DRAWS : [...DRAWS].reverse()).map((draw) =>
          modePanel(draw, stats[`draw${draw}`].rating ?? null, () => start(draw)),
        ),
      ),
  );
  // A duel may end while this page is on show, in another tab or by the clock.
  let open = `${client.open.map(({ id }) => id)}`;
  const stop = client.subscribe(() => {
    const before = open;
    open = `${client.open.map(({ id }) => id)}`;
    if (open !== before) modes.reload();
  });
  signal.addEventListener("abort", stop);

  const rules = RULES.map((name) =>
    h(
      "div",
      {},
      h("dt", {}, t(`duel.rule.${name}`)),
      h("dd", {}, t(`duel.rule.${name}.body`, { minutes: DUEL_MINUTES })),
    ),
  );
  return [
    h(
      "header",
      { class: "daily-head" },
      h("div", {}, h("h1", {}, t("shell.duel")), h("p", { class: "lead" }, t("duel.lead"))),
    ),
    h("div", { class: "stack" }, statusLine.element, modes.element),
    h(
      "section",
      { class: "daily-rules duel-rules" },
      h("h2", {}, t("daily.rules")),
      h("dl", {}, rules),
    ),
  ];
}

/** @param {Draw} draw @param {Rating | null} rating @param {() => unknown} start */
function modePanel(draw, rating, start) {
  const isOpen = client.open.some((game) => game.kind === "duel" && game.draw === draw);
  const title = h("h2", { id: `duel-draw${draw}` }, t(`shell.draw${draw}`));
  const backs = Array.from({ length: draw }, () =>
    h("img", { src: "/static/art/back.svg", alt: "" }),
  );
  const about = { "aria-describedby": title.id };
  const board = `/leaderboard?draw=${draw}&by=rating`;
  return h(
    "section",
    { class: "panel daily-deal duel-mode", "aria-labelledby": title.id },
    h(
      "div",
      { class: "daily-cloth duel-cloth" },
      h("div", { class: "daily-fan" }, backs),
      h("div", {}, title, h("p", {}, rating ? describeRating(rating) : t("duel.unrated"))),
      h(
        "button",
        { class: "daily-go", ...about, "data-key": `duel${draw}`, onclick: start },
        t(isOpen ? "duel.carryOn" : "duel.start"),
      ),
    ),
    h(
      "p",
      { class: "duel-links" },
      h("a", { href: board, ...about }, t("duel.board")),
      rating && h("a", { href: `/stats?draw=${draw}`, ...about }, t("stats.progress")),
    ),
  );
}

/** @param {Rating} rating */
function describeRating({ value, provisional, duels }) {
  return [
    h("span", { class: "unseen" }, t("duel.rating"), " "),
    h("b", {}, formatRating(value)),
    " ",
    t(provisional ? "duel.provisionalAfter" : "duel.after", { count: duels }),
  ];
}
