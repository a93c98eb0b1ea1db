// One game on the table, with its counters and controls.

import { client } from "../games/client.js";
import { announce } from "../shell/announcer.js";
import { brand, menuButton, switchButton } from "../shell/bar.js";
import { h, icon, set } from "../shell/dom.js";
import { loadPart } from "../shell/parts.js";
import { loadFailures, navigate } from "../shell/router.js";
import { onSettings, settings } from "../shell/settings.js";
import { phrase, t } from "../shell/text.js";
import { Controller } from "../table/controller.js";
import { listenToPointer } from "../table/pointer.js";
import { createTable } from "../table/table.js";
import { startAutoPlay } from "./auto-play.js";
import { createCounters } from "./counters.js";
import { pressKey } from "./keys.js";
import { createMessages } from "./messages.js";
import { noteHash } from "./noted-hashes.js";
import { describeChange } from "./speech.js";

/** @import { Change, Game } from "../games/types" */
/** @import { GameView } from "../generated/wire" */
/** @import { Child } from "../shell/dom.js" */
/** @typedef {{body?: Child, actions?: import("../shell/dialog.js").Action[], raceMs?: number | null}} WinPart */
/**
 * @typedef {object} Options
 * @property {() => unknown} [giveUp] offered at a dead end, where that leads to a result
 * @property {boolean} [isChallenge]
 * @property {string} [title]
 * @property {Element} [side]
 * @property {ReturnType<typeof import("./shortcuts.js").createShortcuts>} [shortcuts]
 * @property {() => import("../shell/bar.js").MenuAction[]} [menu]
 * @property {(view: GameView) => WinPart | Promise<WinPart>} [win]
 * @property {() => unknown} [showResult] replaces the win's dialog, and is offered after a loss too
 * @property {{element: Element, deal: () => unknown}} [newGame] the home page's New game
 */
/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {Game} game
 * @property {import("../table/table.js").Table} table
 * @property {Controller} controller
 * @property {ReturnType<typeof createMessages>} messages
 * @property {ReturnType<typeof createMessages>["say"]} say
 * @property {Options} options
 * @property {AbortSignal} signal
 * @property {() => void} destroy
 */

const TOOLS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  pause: "M8.5 5v14M15.5 5v14",
};

/** Loads the parts of the screen that the first move does not need. */
export const loadDeferred = () => loadPart(import("./deferred.js"));

/** @param {Game} game @param {Options} [options] @returns {Screen} */
export function createPlayScreen(game, options = {}) {
  const table = createTable({ playable: true });
  const controller = new Controller(table, game);
  const counters = createCounters(game);
  const messages = createMessages(table);
  const lifetime = new AbortController();
  /** @type {Awaited<ReturnType<typeof loadDeferred>> | undefined} */
  let deferred;

  /** @type {Record<string, (() => unknown) | undefined>} */
  const commands = {
    undo: () =>
      controller.canPlay && (game.view.can_undo || game.unsaved)
        ? game.undo()
        : announce(t("play.noUndo")),
    redo: () =>
      controller.canPlay && (game.view.can_redo || game.unsaved)
        ? game.redo()
        : announce(t("play.noRedo")),
    finish: () =>
      controller.canPlay && game.view.can_finish ? game.finish() : announce(t("play.noFinish")),
    pause: () => (game.view.paused ? game.resume() : controller.canPlay && game.pause()),
    hint: async () => (await loadDeferred()).askForHint(screen, "move"),
    readTable: async () => announce((await loadDeferred()).readTable(table)),
    readPile: async () =>
      announce((await loadDeferred()).readTable(table, table.locate(document.activeElement)?.pile)),
    readTime: async () => announce((await loadDeferred()).readTime(game)),
    help: () => navigate("/help#keyboard"),
    deal: options.newGame?.deal,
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
  const menu = menuButton(async () => (await loadDeferred()).gameMenu(screen));
  messages.banners.append(finish);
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
      h("p", { class: "mode" }, modeOf(game.view, Boolean(options.newGame))),
      counters.element,
      options.side && h("div", { class: "side" }, options.side),
      options.shortcuts?.element,
    ),
    options.newGame?.element,
    h(
      "div",
      { class: "cloth" },
      h("p", { id: "how", hidden: true }, t("play.how")),
      table.element,
      paused,
      messages.element,
    ),
    h("div", { class: "dock" }, Object.values(tools), menu, switchButton()),
  );

  /** @param {import("../table/table.js").ShowOptions} showOptions */
  function draw(showOptions) {
    const { view } = game;
    const focused = document.activeElement;
    const { canPlay } = controller;
    table.element.hidden = view.paused;
    paused.hidden = !view.paused;
    table.show(view.paused ? null : view, { draw: view.draw, ...showOptions });
    controller.sync();
    counters.update();
    // Not `disabled`, which would drop the focus from a button that has just done its last undo.
    set(tools.undo, { "aria-disabled": !(canPlay && view.can_undo) });
    set(tools.redo, { "aria-disabled": !(canPlay && view.can_redo) });
    set(tools.hint, { "aria-disabled": !canPlay });
    if (view.status === "playing") tools.hint.hidden = !view.can_hint;
    set(tools.pause, { "aria-disabled": !canPlay && !view.paused, "aria-pressed": view.paused });
    finish.hidden = !(canPlay && view.can_finish);
    if (view.paused && table.element.contains(focused)) resume.focus();
    if ((focused === finish && finish.hidden) || (focused === resume && !view.paused))
      table.focus("stock");
    showBanners();
  }

  /** @param {Change} change */
  async function onChange(change) {
    const { view, before, cause, move, played } = change;
    const acted = !["sync", "face", "refused"].includes(cause);
    draw({ played });
    if (acted || view.moves !== before.moves) {
      table.mark(null);
      messages.say(false);
      const card = move && table.find(move.slice(0, 2));
      table.highlight("arrived", card ? [card.element] : []);
    }
    const said = [
      describeChange(change),
      view.can_finish && !before.can_finish && t("play.said.canFinish"),
      view.paused !== before.paused && t(view.paused ? "play.paused" : "play.said.resumed"),
    ].filter(Boolean);
    if (said.length) announce(said.join(" "));
    if (settings.sound) deferred?.playSound(change);
    if (cause === "refused") (await loadDeferred()).showRefusal(screen, change);
    if (view.status === "won" && before.status !== "won") {
      counters.fetchStats();
      (await loadDeferred()).celebrate(screen);
    }
  }

  function showBanners() {
    if (signal.aborted) return;
    deferred?.showGameStatus(screen);
    if (deferred) deferred.showLink(screen);
    else
      messages.banner(
        "connection",
        client.connection === "away" && t(game.restoring ? "play.restoring" : "play.away"),
      );
  }

  const stops = [
    game.subscribe(onChange),
    onSettings(counters.update),
    client.subscribe(() => {
      showBanners();
      counters.fetchStats();
    }),
    loadFailures.add(() => messages.say(t("play.notLoaded"))),
    counters.stop,
    messages.stop,
  ];
  const { signal } = lifetime;
  addEventListener("keydown", (event) => pressKey(event, controller, commands), { signal });
  listenToPointer(controller);

  /** @type {Screen} */
  const screen = {
    element,
    game,
    table,
    controller,
    messages,
    options,
    signal,
    say: messages.say,
    destroy() {
      lifetime.abort();
      for (const stop of stops) stop();
      table.destroy();
      client.show(null);
    },
  };
  startAutoPlay(screen);
  client.show(game);
  noteHash(game.view);
  draw({ deal: game.view.seq === 0 });
  counters.fetchStats();
  const fresh = game.view.seq === 0;
  setTimeout(async () => {
    // Browsers cache a failed `import()`, so reload the page on reconnecting. The game is saved.
    deferred = await loadDeferred().catch(
      () => void client.onFrame("hello", () => location.reload()),
    );
    showBanners();
    if (signal.aborted || !options.shortcuts) return;
    deferred?.showStreak(options.shortcuts.streak, signal);
    deferred?.teach(screen, fresh);
  }, 300);
  return screen;
}

/**
 * This game's mode, which may differ from the one chosen for the next game.
 * @param {GameView} view
 * @param {boolean} casual false on a table with a purpose of its own, such as a challenge's
 */
function modeOf({ draw, kind, seed, level, variant }, casual) {
  const chosen = casual && kind === "seeded";
  const grade = level ? t(`level.${level}`) : kind === "winnable" && t("play.winnable");
  const parts = [
    t(`shell.draw${draw}`),
    chosen && t("play.practice"),
    // A seed that the server made up, as in a game tried again, means nothing to a player.
    chosen && !/^[\da-f]{32}/.test(`${seed}`) && `#${seed?.replace(/^(.{12}).{3,}/, "$1…")}`,
    grade,
    variant && variant !== "standard" && t(`play.variant.${variant}`),
  ];
  const mode = parts.filter(Boolean).map((part, n) => [n > 0 && " · ", h("span", {}, part)]);
  const [before, , after] = phrase("play.mode", { mode });
  return [h("small", {}, before), mode, after];
}
