// A row for each player, and what a host may do about one.

import { announce } from "../../shell/announcer.js";
import { choice, toggle } from "../../shell/controls.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { formatDate, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { DRAWS, duration, nothing } from "../parts/blocks.js";
import { shortForm, VERBATIM } from "../parts/form.js";
import { ledger } from "../parts/ledger.js";
import { createOutcome } from "../parts/outcome.js";
import { createPaged, search } from "../parts/paged.js";
import { headWithDownloads } from "./downloads.js";
import { ask } from "./session.js";

/** @import { Column } from "../parts/ledger.js" */
/** @import { PlayerRow } from "../parts/wire" */
/** @import { Desk } from "../admin.js" */

const SORTS = ["name", "played", "won", "newest"];
const PAGE_SIZE = 25;
const LARGEST_PAGE = 200;

/** @param {Desk} desk */
export function findPlayers(desk) {
  const { filters, keep } = desk;
  const players = playersPanel(desk, () => ({ q: filters.q }));
  const input = { ...VERBATIM, type: "search", value: filters.q };
  const form = shortForm(
    { label: t("admin.find"), button: t("admin.find.go"), input, primary: true },
    (typed) => {
      keep({ q: typed.trim() });
      return players.restart();
    },
  );
  return [h("div", { class: "panel" }, form), players.element];
}

/**
 * @param {Desk} desk
 * @param {() => Record<string, string>} which players to list
 * @param {() => unknown} [changed]
 */
export function playersPanel({ signal, filters, keep }, which, changed) {
  const label = t("admin.players");
  const query = () => ({
    ...which(),
    sort: SORTS.find((sort) => sort === filters.sort) ?? SORTS[0],
  });
  /** @param {number} offset @param {number} limit @returns {Promise<{players: PlayerRow[], total: number}>} */
  const fetchPage = (offset, limit) =>
    ask("GET", `/players?${search({ ...query(), offset, limit })}`);
  const count = h("span", { class: "soft" });
  const refresh = () => {
    changed?.();
    return list.refresh();
  };
  /** @type {ReturnType<typeof createPaged>} */
  const list = createPaged(signal, {
    label,
    topic: "admin",
    async ask(from) {
      const { players, total } = await fetchPage(Number(from), PAGE_SIZE);
      const next = Number(from) + PAGE_SIZE;
      count.textContent = t("admin.total", { count: total });
      return { rows: players, next: next < total ? next : null };
    },
    draw: (players) => ledger(label, players, columns(refresh)),
    empty: () => nothing(t("admin.noPlayers")),
  });
  const everyRow = async () => {
    const all = await fetchPage(0, LARGEST_PAGE);
    for (let offset = LARGEST_PAGE; offset < all.total; offset += LARGEST_PAGE) {
      all.players.push(...(await fetchPage(offset, LARGEST_PAGE)).players);
    }
    return all;
  };
  const sorts = choice(
    t("admin.sort"),
    SORTS.map((sort) => [sort, t(`admin.sort.${sort}`)]),
    query().sort,
    (sort) => {
      keep({ sort });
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

/** @param {() => Promise<void>} refresh @returns {Column<PlayerRow>[]} */
function columns(refresh) {
  /** @param {PlayerRow} player */
  const title = ({ name, hidden, listed, last_played }) => [
    h("bdi", {}, name),
    hidden && [" ", h("span", { class: "tag bad" }, t("admin.hidden"))],
    !listed && [" ", h("span", { class: "tag" }, t("admin.unlisted"))],
    h(
      "small",
      {},
      last_played
        ? t("admin.lastPlayed", { date: formatDate(last_played) })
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
  const path = `/players/${player.id}`;
  const outcome = createOutcome("admin");
  /** @param {Partial<PlayerRow>} change */
  const save = async (change) => {
    Object.assign(player, await ask("PATCH", path, change));
    // Once the dialog has handed the focus back to its button, which the list then keeps.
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
  /** @param {boolean} hidden */
  const hide = async (hidden) => {
    await outcome.attempt(async () =>
      t((await save({ hidden })).hidden ? "admin.hide.on" : "admin.hide.off"),
    );
    const input = hiding.querySelector("input");
    if (input) input.checked = player.hidden;
  };
  const hiding = toggle(t("admin.hide"), player.hidden, hide, t("admin.hide.body"));
  const erase = async () => {
    const { name } = player;
    const question = {
      title: t("admin.delete.ask"),
      body: t("admin.delete.body", { name }),
      yes: t("admin.delete"),
      danger: true,
    };
    if (!(await confirm(question))) return;
    await ask("DELETE", path);
    close();
    await refresh();
    announce(t("admin.deleted", { name }));
  };
  const { element, close, closed } = openDialog({
    title: player.name,
    kind: "managed",
    body: [
      rename,
      hiding,
      outcome.element,
      h("small", {}, t("admin.id"), " ", h("code", {}, player.id)),
      h(
        "div",
        { class: "filters spread" },
        h(
          "a",
          { class: "button", href: `/admin?view=results&player=${player.id}` },
          t("admin.theirResults"),
        ),
        h("button", { class: "risky", onclick: () => outcome.attempt(erase) }, t("admin.delete")),
      ),
    ],
  });
}
