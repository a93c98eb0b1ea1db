// The list of players, and the dialog that changes or deletes one.

import { MAX_PAGE_SIZE } from "../../generated/constants.js";
import { announce } from "../../shell/announcer.js";
import { choice, toggle } from "../../shell/controls.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { FULL_DATE, formatDate, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { DRAWS, duration, emptyState } from "../parts/blocks.js";
import { dataTable } from "../parts/data-table.js";
import { shortForm, VERBATIM } from "../parts/form.js";
import { createPagedList } from "../parts/paged-list.js";
import { playerName } from "../parts/player-name.js";
import { createStatusLine } from "../parts/status-line.js";
import { headWithDownloads } from "./downloads.js";
import { adminApi } from "./session.js";

/** @import { Column } from "../parts/data-table.js" */
/** @import { PlayerChange, PlayerRow } from "../../generated/wire" */
/** @import { AdminContext } from "../admin.js" */

const SORTS = /** @type {const} */ (["name", "played", "won", "newest"]);
const PAGE_SIZE = 25;

/** @param {AdminContext} context */
export function findPlayers(context) {
  const { filters, setFilters } = context;
  const players = playersPanel(context, () => ({ q: filters.q }));
  const input = { ...VERBATIM, type: "search", value: filters.q };
  const form = shortForm(
    { label: t("admin.find"), button: t("admin.find.go"), input, primary: true },
    (typed) => {
      setFilters({ q: typed.trim() });
      return players.restart();
    },
  );
  return [h("div", { class: "panel" }, form), players.element];
}

/**
 * @param {AdminContext} context
 * @param {() => Record<string, string>} which players to list
 * @param {() => unknown} [changed]
 */
export function playersPanel({ signal, site, filters, setFilters }, which, changed) {
  const label = t("admin.players");
  const query = () => ({
    ...which(),
    sort: SORTS.find((sort) => sort === filters.sort) ?? SORTS[0],
  });
  /** @param {number} offset @param {number} limit */
  const fetchPage = (offset, limit) =>
    adminApi("GET", "/admin/players", { ...query(), offset, limit });
  const count = h("span", { class: "soft" });
  const refresh = () => {
    changed?.();
    return list.refresh();
  };
  /** @type {ReturnType<typeof createPagedList>} */
  const list = createPagedList(signal, {
    label,
    topic: "admin",
    async fetchRows(offset = 0) {
      const { players, total } = await fetchPage(offset, PAGE_SIZE);
      const next = offset + PAGE_SIZE;
      count.textContent = t("admin.total", { count: total });
      return { rows: players, next: next < total ? next : null };
    },
    draw: (players) => dataTable(label, players, columns(refresh, site.timezone)),
    empty: () => emptyState(t("admin.noPlayers")),
  });
  const everyRow = async () => {
    const all = await fetchPage(0, MAX_PAGE_SIZE);
    for (let offset = MAX_PAGE_SIZE; offset < all.total; offset += MAX_PAGE_SIZE) {
      all.players.push(...(await fetchPage(offset, MAX_PAGE_SIZE)).players);
    }
    return all;
  };
  const sorts = choice(
    t("admin.sort"),
    SORTS.map((sort) => [sort, t(`admin.sort.${sort}`)]),
    query().sort,
    (sort) => {
      setFilters({ sort });
      list.restart();
    },
  );
  const element = h(
    "section",
    { class: "panel stack" },
    headWithDownloads(label, "players", query, everyRow),
    h("div", { class: "filters spread" }, sorts, count),
    list.element,
  );
  return { element, restart: list.restart };
}

/** @param {() => Promise<void>} refresh @param {string} timeZone @returns {Column<PlayerRow>[]} */
function columns(refresh, timeZone) {
  /** @param {PlayerRow} player */
  const title = ({ name, bot, hidden, listed, name_locked, last_played }) => [
    playerName({ name, bot }),
    hidden && [" ", h("span", { class: "tag bad" }, t("admin.hidden"))],
    name_locked && [" ", h("span", { class: "tag" }, t("admin.locked"))],
    !listed && [" ", h("span", { class: "tag" }, t("admin.unlisted"))],
    h(
      "small",
      {},
      last_played
        ? t("admin.lastPlayed", { date: formatDate(last_played, { ...FULL_DATE, timeZone }) })
        : t("admin.neverPlayed"),
    ),
  ];
  const modes = DRAWS.map((draw) => {
    /** @param {PlayerRow} player */
    const cell = (player) => {
      const { played, won, best_ms } = player[`draw${draw}`];
      if (!played) return formatNumber(null);
      return [
        t("admin.wonOf", { won, played }),
        best_ms !== null && h("small", {}, t("admin.best"), " ", duration(best_ms)),
      ];
    };
    return /** @type {Column<PlayerRow>} */ ([t(`shell.draw${draw}`), cell, "number"]);
  });
  /** @param {PlayerRow} player */
  const button = (player) => {
    const label = t("admin.manage");
    const onclick = () => manage(player, refresh);
    return h(
      "button",
      {
        "aria-label": `${label}: ${player.name}`,
        "aria-haspopup": "dialog",
        "data-key": player.id,
        onclick,
      },
      label,
    );
  };
  return [[t("board.player"), title], ...modes, [t("parts.actions"), button, "actions"]];
}

/** @param {PlayerRow} player @param {() => Promise<void>} refresh */
async function manage(player, refresh) {
  const route = "/admin/players/{player}";
  const statusLine = createStatusLine("admin");
  /** @param {PlayerChange} change */
  const save = async (change) => {
    Object.assign(player, await adminApi("PATCH", route, { player: player.id, ...change }));
    // Refresh only after the dialog has returned the focus to its button, so the list keeps it.
    closed.then(refresh);
    return player;
  };
  const rename = shortForm(
    {
      label: t("admin.name"),
      button: t("admin.rename"),
      input: { value: player.name, autocomplete: "off" },
      topic: "admin",
    },
    async (name, input) => {
      input.value = (await save({ name })).name;
      element.querySelector("h2")?.replaceChildren(player.name);
      return t("admin.renamed", { name: player.name });
    },
  );
  /**
   * @param {"hidden" | "name_locked" | "bot"} flag
   * @param {"hide" | "lockName" | "bot"} word
   * @param {(on: boolean) => ReturnType<typeof save>} set since a computed key escapes the type check
   */
  const switchFor = (flag, word, set) => {
    /** @param {boolean} on */
    const change = async (on) => {
      await statusLine.attempt(async () =>
        t((await set(on))[flag] ? `admin.${word}.on` : `admin.${word}.off`),
      );
      const input = control.querySelector("input");
      if (input) input.checked = player[flag];
    };
    const control = toggle(t(`admin.${word}`), player[flag], change, t(`admin.${word}.body`));
    return control;
  };
  const erase = async () => {
    const { name } = player;
    const question = {
      title: t("admin.delete.ask"),
      body: t("admin.delete.body", { name }),
      yes: t("admin.delete"),
      danger: true,
    };
    if (!(await confirm(question))) return;
    await adminApi("DELETE", route, { player: player.id });
    close();
    await refresh();
    announce(t("admin.deleted", { name }));
  };
  const { element, close, closed } = openDialog({
    title: player.name,
    kind: "managed",
    body: [
      rename,
      switchFor("name_locked", "lockName", (on) => save({ name_locked: on })),
      switchFor("hidden", "hide", (on) => save({ hidden: on })),
      switchFor("bot", "bot", (on) => save({ bot: on })),
      statusLine.element,
      h("small", {}, t("admin.id"), " ", h("code", {}, player.id)),
      h(
        "div",
        { class: "filters spread" },
        h(
          "a",
          { class: "button", href: `/admin?view=results&player=${player.id}` },
          t("admin.theirResults"),
        ),
        h(
          "button",
          { class: "risky", onclick: () => statusLine.attempt(erase) },
          t("admin.delete"),
        ),
      ),
    ],
  });
}
