// Closed games: releasing a held win, voiding a win or a duel, and undoing either.

import { choice } from "../../shell/controls.js";
import { confirm } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { formatDateTime, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { DRAWS, dotted, duration, emptyState, replayLink } from "../parts/blocks.js";
import { dataTable } from "../parts/data-table.js";
import { rangePicker } from "../parts/date-range.js";
import { levelTag } from "../parts/levels.js";
import { createPagedList } from "../parts/paged-list.js";
import { playerName } from "../parts/player-name.js";
import { createStatusLine } from "../parts/status-line.js";
import { adminApi } from "./session.js";

/** @import { ResultRow } from "../../generated/wire" */

const SHOWS = /** @type {const} */ (["all", "won", "held", "voided"]);
const PAGE_SIZE = 25;

/** @param {import("../admin.js").AdminContext} context */
export function results(context) {
  const { signal, site, filters, setFilters } = context;
  const label = t("admin.results");
  const statusLine = createStatusLine("admin");
  const picker = rangePicker(context, () => list.restart());
  /** @type {[string, string][]} */
  const modes = [["", t("admin.bothModes")]];
  for (const draw of DRAWS) modes.push([`${draw}`, t(`shell.draw${draw}`)]);
  /** A filter's buttons. An unknown value selects the first. @param {string} name @param {string} title @param {[string, string][]} options */
  const filter = (name, title, options) => {
    [filters[name]] = options.find(([value]) => value === filters[name]) ?? options[0];
    return choice(title, options, filters[name], (value) => {
      setFilters({ [name]: value });
      statusLine.say();
      list.restart();
    });
  };
  const choices = [
    filter(
      "show",
      t("admin.show"),
      SHOWS.map((show) => [show, t(`admin.show.${show}`)]),
    ),
    filter("draw", t("parts.mode"), modes),
  ];

  /** @param {ResultRow} result @param {"release" | "hold" | "void" | "restore"} action */
  const button = (result, action) => {
    const { name } = result.player;
    // A duel can be voided even if it was lost, so it has its own words.
    const isOfDuel = result.kind === "duel" && (action === "void" || action === "restore");
    const words = isOfDuel ? `admin.duel.${action}` : `admin.${action}`;
    const run = async () => {
      if (action === "void") {
        const [title, body] = [t(`${words}.ask`), t(`${words}.body`, { name })];
        if (!(await confirm({ title, body, yes: t("admin.void"), danger: true }))) return;
      }
      await adminApi("POST", `/admin/results/{game}/${action}`, { game: result.game });
      await list.refresh();
      return t(`${words}.done`, { name });
    };
    const attributes = {
      class: action === "void" && "risky",
      "aria-label": `${t(`admin.${action}`)}: ${rowLabel(result, site.timezone)}`,
      "data-key": result.game,
      onclick: () => statusLine.attempt(run),
    };
    return h("button", attributes, t(`admin.${action}`));
  };
  /** @param {ResultRow} result */
  const actions = (result) => {
    const { won, held, may_hold, voided, seed, game, kind } = result;
    return [
      held && !voided && button(result, "release"),
      may_hold && !voided && button(result, "hold"),
      (won || kind === "duel") && button(result, voided ? "restore" : "void"),
      seed && replayLink(game, rowLabel(result, site.timezone)),
    ];
  };
  /** @type {ReturnType<typeof createPagedList>} */
  const list = createPagedList(signal, {
    label,
    topic: "admin",
    async fetchRows(cursor = "") {
      const { player, from, to } = filters;
      const show = SHOWS.find((show) => show === filters.show);
      const draw = DRAWS.find((draw) => `${draw}` === filters.draw);
      const query = { show, draw, player, from, to, cursor, limit: PAGE_SIZE };
      const { results, next } = await adminApi("GET", "/admin/results", query);
      return { rows: results, next };
    },
    draw: (rows) =>
      dataTable(label, rows, [
        [t("parts.game"), (result) => title(result, site.timezone)],
        [t("admin.rankedTime"), (result) => duration(result.ranked_ms), "number"],
        [t("play.moves"), (result) => formatNumber(result.moves), "number"],
        [t("parts.actions"), actions, "actions"],
      ]),
    empty: () => emptyState(t(filters.show === "held" ? "admin.noneHeld" : "admin.noResults")),
  });
  const everyone = h("a", { class: "button", href: "/admin?view=results" }, t("admin.everyone"));
  return [
    h("div", { class: "panel" }, picker),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, label),
      filters.player &&
        h("div", { class: "notice with-action" }, h("p", {}, t("admin.onePlayer")), everyone),
      h("div", { class: "filters" }, choices),
      statusLine.element,
      list.element,
    ),
  ];
}

/** @param {ResultRow} result @param {string} zone */
function rowLabel({ player, closed_at }, zone) {
  return `${player.name}, ${formatDateTime(closed_at, zone)}`;
}

/** @param {ResultRow} result @param {string} zone */
function title(result, zone) {
  const { player, won, held, voided, unranked_because, draw, kind, level, closed_at } = result;
  /** @param {string} words @param {string} [tone] */
  const tag = (words, tone = "") => [" ", h("span", { class: `tag ${tone}` }, words)];
  const other = won && !["held", "voided", null].includes(unranked_because);
  return [
    playerName(player),
    voided
      ? tag(t("parts.voided"), "bad")
      : won
        ? tag(t("parts.won"), "good")
        : tag(t("parts.notWon")),
    held && !voided && tag(t("admin.show.held"), "held"),
    other && tag(t(`admin.unranked.${unranked_because}`)),
    levelTag(level),
    h(
      "small",
      {},
      dotted(t(`shell.draw${draw}`), t(`game.kind.${kind}`), formatDateTime(closed_at, zone)),
    ),
  ];
}
