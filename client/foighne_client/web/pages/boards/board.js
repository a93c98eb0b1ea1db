// Any leaderboard: a page of it at a time, with the player's own place always in sight.

import { announce } from "../../shell/announcer.js";
import { h, icon } from "../../shell/dom.js";
import { formatNumber } from "../../shell/format.js";
import { navigate, recall, remember } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { AsyncView } from "../parts/async-view.js";
import { dotted, duration, emptyState, REPLAY_ICON } from "../parts/blocks.js";
import { levelTag } from "../parts/levels.js";
import { createPager } from "../parts/pager.js";
import { playerName } from "../parts/player-name.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { Board, Entry } from "../../generated/wire" */
/** @typedef {"wins" | "time" | "moves" | "rating" | "duels"} Column */
/** @typedef {(page: {limit: number, offset?: number}) => Promise<Board>} FetchBoard */
/**
 * @typedef {object} BoardOptions
 * @property {string} label names the board for screen readers
 * @property {Column[]} [columns] the first is what it ranks by
 * @property {Child} [empty] shown while nobody is on it
 * @property {number} [size] rows to a page
 * @property {boolean} [spoken] whether to announce the first page, as after choosing a filter
 */

/**
 * @param {AbortSignal} signal
 * @param {{keepsPage?: boolean}} [options] whether Back and a reload return to the same page of it
 */
export function createBoard(signal, { keepsPage = true } = {}) {
  const content = new AsyncView(signal, "board");
  const pages = h("div");

  /** @param {FetchBoard} fetchBoard @param {BoardOptions} showing */
  const show = (fetchBoard, { label, columns = ["time", "moves"], empty, size = 20, spoken }) => {
    /** @type {number} */
    let page = (keepsPage && recall(label)) || 0;
    const pager = createPager(label, content.element, (step) => open(page + step, true));
    pages.replaceChildren(pager.element);

    /** @param {number} wanted @param {boolean} [speak] @returns {Promise<void>} */
    const open = (wanted, speak) => {
      return content.load(
        // Fetch one extra row, to learn whether there is a next page.
        () => fetchBoard({ limit: size + 1, offset: wanted * size }),
        ({ entries, me, me_left_out }) => {
          // The board has shrunk, and no longer reaches this page.
          if (!entries.length && wanted) return void open(0, speak);
          page = wanted;
          if (keepsPage) remember(label, page);
          pager.show(page, entries.length > size);
          const rows = entries.slice(0, size);
          if (speak) announce(summary(label, rows, me));
          speak = false;
          const noPlace = me_left_out && h("p", { class: "notice" }, t(`game.${me_left_out}`));
          if (!rows.length) return [noPlace, empty ?? emptyState(t("board.empty"))];
          const elsewhere = me && !rows.some(({ player }) => player.id === me.player.id);
          /** @param {Entry} mine */
          const find = (mine) => open(Math.floor((mine.rank - 1) / size), true);
          const table = h(
            "table",
            { "aria-label": label },
            head(columns),
            elsewhere && h("tbody", { class: "pinned" }, row(me, columns, me, find)),
            h(
              "tbody",
              {},
              rows.map((entry) => row(entry, columns, me)),
            ),
          );
          return [noPlace, table];
        },
      );
    };
    return open(page, spoken);
  };
  return {
    element: h("div", { class: "board" }, content.element, pages),
    show,
    refresh: () => content.reload(),
  };
}

/** @param {string} label @param {Entry[]} rows @param {Entry | null} me */
function summary(label, rows, me) {
  const [first, last] = [rows[0], rows.at(-1)];
  const places = last ? t("board.places", { from: first.rank, to: last.rank }) : t("board.empty");
  return `${label}. ${places}${me ? `. ${t("board.yourPlace", { rank: me.rank })}` : ""}`;
}

/** @param {string[]} columns */
function head(columns) {
  return h(
    "thead",
    {},
    h(
      "tr",
      {},
      h("th", { scope: "col", class: "rank" }, t("board.rank")),
      h("th", { scope: "col" }, t("board.player")),
      columns.map((name, n) => h("th", { scope: "col", class: cellClass(n) }, t(`board.${name}`))),
      h("th", { scope: "col", class: "watch" }, h("span", { class: "unseen" }, t("board.replay"))),
    ),
  );
}

/** A phone shows only the first column; the others go under the name. @param {number} n */
function cellClass(n) {
  return n ? "number aside" : "number ranking";
}

/**
 * @param {Entry} entry
 * @param {Column[]} columns
 * @param {Entry | null} me
 * @param {(mine: Entry) => unknown} [find] turns to the page that a pinned row is on
 */
function row(entry, columns, me, find) {
  const { rank, player, game, wins, time_ms, moves, level } = entry;
  const mine = player.id === me?.player.id;
  const href = game && `/replay/${game}`;
  const duels = entry.duels ?? 0;
  const cells = {
    wins: formatNumber(wins),
    time: duration(time_ms),
    moves: formatNumber(moves),
    rating: `${entry.rating}`,
    duels: formatNumber(duels),
  };
  const worded = {
    rating: cells.rating,
    duels: t("board.duelled", { count: duels }),
    wins: t("board.won", { count: wins }),
    time: duration(time_ms),
    moves: t("format.moves", { count: moves }),
  };
  /** @param {MouseEvent} event */
  const onclick = ({ target }) => {
    const onControl = target instanceof Element && target.closest("a, button");
    if (href && !onControl && getSelection()?.isCollapsed !== false) navigate(href);
  };
  const link = { href, "data-key": href, "aria-label": t("board.watch", { name: player.name }) };
  return h(
    "tr",
    { class: [mine && "mine", href && "opens"].filter(Boolean).join(" "), onclick },
    h("td", { class: "rank" }, h("span", { "data-rank": rank }, formatNumber(rank))),
    h(
      "th",
      { scope: "row" },
      playerName(player),
      mine && [" ", h("span", { class: "tag" }, t("board.you"))],
      levelTag(level),
      h("small", {}, dotted(...columns.slice(1).map((name) => worded[name]))),
      find && [" ", h("button", { class: "inline", onclick: () => find(entry) }, t("board.find"))],
    ),
    columns.map((name, n) => h("td", { class: cellClass(n) }, cells[name])),
    h("td", { class: "watch" }, href && h("a", link, icon(REPLAY_ICON))),
  );
}
