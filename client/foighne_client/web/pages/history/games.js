// The games that the player has played, newest first.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { dealPath } from "../../play/dealing.js";
import { h } from "../../shell/dom.js";
import { formatDateTime, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { dotted, duration, emptyState, replayLink } from "../parts/blocks.js";
import { dataTable } from "../parts/data-table.js";
import { createPagedList } from "../parts/paged-list.js";

/** @import { GameSummary } from "../../generated/wire" */

const PAGE_SIZE = 10;

/** @param {AbortSignal} signal */
export function createHistory(signal) {
  const label = t("stats.games");
  return createPagedList(signal, {
    label,
    async fetchRows(cursor = "") {
      await client.start();
      const { games, next } = await api("GET", "/me/games", { cursor, limit: PAGE_SIZE });
      return { rows: games, next };
    },
    draw: (games) =>
      dataTable(label, games, [
        [t("parts.game"), title],
        [t("play.time"), (game) => duration(game.race_ms ?? game.elapsed_ms), "number"],
        [t("play.moves"), (game) => formatNumber(game.moves), "number"],
        [t("parts.actions"), actions, "actions"],
      ]),
    empty: () =>
      emptyState(
        t("stats.noGames"),
        h("p", {}, t("stats.noGames.body")),
        h("a", { class: "button primary", href: "/" }, t("shell.play")),
      ),
  });
}

/** A seed that the server made, as in a challenge or a second try. It means nothing to a player. */
const SHUFFLED = /^[0-9a-f]{32}$/;

/** @param {GameSummary} game */
function title(game) {
  const { status, voided, draw, kind, seed, started_at, level, variant } = game;
  const [words, tone] = voided
    ? [t("parts.voided"), "bad"]
    : {
        won: [t("parts.won"), "good"],
        abandoned: [t("parts.notWon"), ""],
        playing: [t("stats.open"), "held"],
      }[status];
  const why =
    status === "won" &&
    (kind !== "duel" || voided) &&
    (game.off_boards_because ?? game.unranked_because);
  const secret = status !== "playing" && !seed;
  return [
    h("span", { class: `tag ${tone}` }, words),
    " ",
    t(`game.kind.${kind}`),
    kind === "seeded" && !SHUFFLED.test(seed ?? "") && [" ", h("code", {}, seed)],
    h(
      "small",
      {},
      dotted(
        t(`shell.draw${draw}`),
        level && t(`level.${level}`),
        variant && variant !== "standard" && t(`play.variant.${variant}`),
        formatDateTime(started_at),
      ),
    ),
    why && h("small", { class: "why" }, t(`game.unranked.${why}`)),
    secret && h("small", {}, t(kind === "race" ? "stats.secret.race" : "stats.secret.daily")),
  ];
}

/** @param {GameSummary} game */
function actions(game) {
  const { id, status, seed, kind, race, started_at } = game;
  const when = formatDateTime(started_at);
  /** @param {string} label @param {string} href */
  const link = (label, href) =>
    h("a", { class: "button", href, "aria-label": `${label}: ${when}` }, label);
  if (status === "playing") {
    return link(
      t("stats.resume"),
      race ? `/race/${race}` : kind === "daily" || kind === "duel" ? `/${kind}?game=${id}` : "/",
    );
  }
  if (kind === "duel") return [replayLink(id, when), link(t("race.result"), `/duel?game=${id}`)];
  return seed && [replayLink(id, when), link(t("stats.again"), dealPath(game))];
}
