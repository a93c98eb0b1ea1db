// One game on the table, with its counters and controls.

import { client } from "../games/client.js";
import { announce } from "../shell/announcer.js";
import { brand, menuButton } from "../shell/bar.js";
import { h, icon, set } from "../shell/dom.js";
import { loadPart } from "../shell/parts.js";
import { navigate } from "../shell/router.js";
import { onSettings, settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { Hand } from "../table/hand.js";
import { followPointer } from "../table/pointer.js";
import { createTable } from "../table/table.js";
import { createCounters } from "./counters.js";
import { pressKey } from "./keys.js";
import { describeChange } from "./speech.js";
import { createTray } from "./tray.js";

/** @import { Change, Game, GameView } from "../games/types" */
/** @import { Child } from "../shell/dom.js" */
/** @typedef {{body?: Child, actions?: import("../shell/dialog.js").Action[]}} WinPart */
/**
 * @typedef {object} Options
 * @property {string} [title]
 * @property {Element} [side]
 * @property {() => import("../shell/bar.js").MenuAction[]} [menu]
 * @property {(view: GameView) => WinPart | Promise<WinPart>} [win]
 * @property {{element: Element, deal: () => unknown}} [dealer] the home page's New game
 */
/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {Game} game
 * @property {import("../table/table.js").Table} table
 * @property {Hand} hand
 * @property {ReturnType<typeof createTray>} tray
 * @property {ReturnType<typeof createTray>["say"]} say
 * @property {Options} options
 * @property {string} hash of the seed, as first shown
 * @property {AbortSignal} signal
 * @property {() => void} destroy
 */

const TOOLS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  pause: "M8.5 5v14M15.5 5v14",
};

/** All that the first move does not need. */
export const later = () => loadPart(import("./later.js"));

/** @param {Game} game @param {Options} [options] @returns {Screen} */
export function createPlayScreen(game, options = {}) {
  const table = createTable({ playable: true });
  const hand = new Hand(table, game);
  const counters = createCounters(game);
  const tray = createTray(table);
  const leaving = new AbortController();
  /** @type {Awaited<ReturnType<typeof later>> | undefined} */
  let extras;

  /** @type {Record<string, (() => unknown) | undefined>} */
  const commands = {
    undo: () =>
      hand.free && (game.view.can_undo || game.unsaved) ? game.undo() : announce(t("play.noUndo")),
    redo: () =>
      hand.free && (game.view.can_redo || game.unsaved) ? game.redo() : announce(t("play.noRedo")),
    finish: () =>
      hand.free && game.view.can_finish ? game.finish() : announce(t("play.noFinish")),
    pause: () => (game.view.paused ? game.resume() : hand.free && game.pause()),
    hint: async () => (await later()).advise(screen, "move"),
    readTable: async () => announce((await later()).readTable(table)),
    readPile: async () =>
      announce((await later()).readTable(table, table.locate(document.activeElement)?.pile)),
    readTime: async () => announce((await later()).readTime(game)),
    help: () => navigate("/help#keyboard"),
    deal: options.dealer?.deal,
  };

  const tools = Object.fromEntries(
    Object.entries(TOOLS).map(([name, drawing]) => [
      name,
      h(
        "button",
        { class: "tool", id: name, onclick: commands[name] },
        icon(drawing),
        h("span", {}, t(`play.${name}`)),
      ),
    ]),
  );
  const finish = h("button", { class: "brass", onclick: commands.finish }, t("play.finish"));
  const resume = h("button", { class: "brass", onclick: commands.pause }, t("play.resume"));
  const paused = h("div", { class: "paused", hidden: true }, h("p", {}, t("play.paused")), resume);
  const menu = menuButton(async () => (await later()).gameMenu(screen));
  tray.signs.append(finish);
  // This role asks a screen reader to pass Space, Enter and the arrows on to the game.
  set(table.element, {
    role: "application",
    "aria-label": t("play.table"),
    "aria-describedby": "how",
  });
  const element = h(
    "div",
    { class: "play" },
    h(
      "div",
      { class: "head" },
      brand(),
      h("h1", { class: !options.title && "unseen" }, options.title ?? t("play.title")),
      h("p", { class: "mode" }, modeOf(game.view)),
      counters.element,
      options.dealer?.element,
      options.side && h("div", { class: "side" }, options.side),
    ),
    h(
      "div",
      { class: "cloth" },
      h("p", { id: "how", hidden: true }, t("play.how")),
      table.element,
      paused,
      tray.element,
    ),
    h("div", { class: "dock" }, Object.values(tools), menu),
  );

  /** @param {import("../table/table.js").Showing} showing */
  function draw(showing) {
    const { view } = game;
    const focused = document.activeElement;
    const { free } = hand;
    table.element.hidden = view.paused;
    paused.hidden = !view.paused;
    table.show(view.paused ? null : view, { draw: view.draw, ...showing });
    hand.review();
    counters.update();
    // Not `disabled`, which would drop the focus from a button that has just done its last undo.
    set(tools.undo, { "aria-disabled": !(free && view.can_undo) });
    set(tools.redo, { "aria-disabled": !(free && view.can_redo) });
    set(tools.hint, { "aria-disabled": !free });
    if (view.status === "playing") tools.hint.hidden = !view.can_hint;
    set(tools.pause, { "aria-disabled": !free && !view.paused, "aria-pressed": view.paused });
    finish.hidden = !(free && view.can_finish);
    if (view.paused && table.element.contains(focused)) resume.focus();
    if ((focused === finish && finish.hidden) || (focused === resume && !view.paused))
      table.focus("stock");
    showSigns();
  }

  /** @param {Change} change */
  async function follow(change) {
    const { view, before, cause, move, played } = change;
    const acted = !["sync", "face", "refused"].includes(cause);
    draw({ played });
    if (acted || view.moves !== before.moves) {
      table.mark(null);
      tray.say(false);
      const card = move && table.find(move.slice(0, 2));
      table.light("arrived", card ? [card.element] : []);
    }
    const said = [
      describeChange(change),
      view.can_finish && !before.can_finish && t("play.said.canFinish"),
      view.paused !== before.paused && t(view.paused ? "play.paused" : "play.said.resumed"),
    ].filter(Boolean);
    if (said.length) announce(said.join(" "));
    if (settings.sound) extras?.playSound(change);
    if (cause === "refused") (await later()).showRefusal(screen, change);
    if (view.status === "won" && before.status !== "won") {
      counters.fetchRecord();
      (await later()).celebrate(screen);
    }
  }

  function showSigns() {
    if (signal.aborted) return;
    extras?.showStanding(screen);
    if (extras) extras.showLink(screen);
    else tray.sign("link", client.connection === "away" && t("play.away"));
  }

  const stops = [
    game.subscribe(follow),
    onSettings(counters.update),
    client.subscribe(() => {
      showSigns();
      counters.fetchRecord();
    }),
    counters.stop,
    tray.stop,
  ];
  const { signal } = leaving;
  addEventListener("keydown", (event) => pressKey(event, hand, commands), { signal });
  followPointer(hand);

  /** @type {Screen} */
  const screen = {
    element,
    game,
    table,
    hand,
    tray,
    options,
    signal,
    hash: game.view.seed_sha256,
    say: tray.say,
    destroy() {
      leaving.abort();
      for (const stop of stops) stop();
      table.destroy();
      client.show(null);
    },
  };
  client.show(game);
  draw({ deal: game.view.seq === 0 });
  counters.fetchRecord();
  setTimeout(async () => {
    // A browser never asks again for a module that it failed to fetch, but a reload loses nothing.
    extras = await later().catch(() => void client.onFrame("hello", () => location.reload()));
    showSigns();
  }, 300);
  return screen;
}

/** The draw choice beside it is the next game's. @param {GameView} view */
function modeOf({ draw, kind, seed }) {
  const deal = kind === "seeded" && `#${seed?.replace(/^(.{12}).{3,}/, "$1…")}`;
  const parts = [t(`shell.draw${draw}`), deal, kind === "winnable" && t("play.winnable")];
  return t("play.mode", { mode: parts.filter(Boolean).join(" · ").replaceAll(" ", "\u00a0") });
}
