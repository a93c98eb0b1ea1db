// Leaving one game for another, and deals chosen by their seed.

import { client } from "../games/client.js";
import { readDealLink } from "../games/deal-link.js";
import { whenPrepared } from "../games/preparing.js";
import { api } from "../net/api.js";
import { announce } from "../shell/announcer.js";
import { field } from "../shell/controls.js";
import { confirm, openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { refusalText } from "../shell/refusals.js";
import { replaceUrl } from "../shell/router.js";
import { settings, VARIANTS } from "../shell/settings.js";
import { whileSlow } from "../shell/slow.js";
import { t } from "../shell/text.js";
import { chooseDraw } from "./draw-choice.js";

/** @import { Deal, Game } from "../games/types" */
/** @import { Draw } from "../generated/wire" */
/** @typedef {<Result>(work: Promise<Result>) => Promise<Result>} WaitFor shows a sign if the work is slow */

/** The deal that the player was opening when they chose to finish this game first. @type {WeakMap<Game, string>} */
export const postponedDeals = new WeakMap();

/** Whether the player has done anything in this game, even if it was undone. @param {Game} game */
export function playedIn({ view, unsaved }) {
  return view.moves + view.undos + view.elapsed_ms + unsaved > 0 || view.can_redo;
}

/**
 * Whether these games may be left. It asks only if one of them has been played in.
 * @param {(Game | null)[]} [games] by default, those that a new deal would end
 * @param {string} [yes]
 */
export async function mayAbandon(games, yes) {
  return (await askToLeave(games, yes)) === "leave";
}

/**
 * As `mayAbandon`, but tells a player who stays from one who has had the game finished first.
 * @param {(Game | null)[]} [games]
 * @returns {Promise<"leave" | "stay" | "finished">}
 */
export async function askToLeave(games = endedByDeal(), yes = t("game.abandon.yes")) {
  const begun = games.filter((game) => game && wouldBeLost(game));
  if (!begun.length) return "leave";
  const won = begun.find((game) => game?.view.can_finish);
  if (won) return (await offerToFinish(won)) ? "finished" : "stay";
  const which = begun.some((game) => game !== client.game)
    ? "game.abandon.waiting"
    : "game.abandon";
  const question = { title: t(which), body: t("game.abandon.body") };
  return (await confirm({ ...question, yes, no: t("game.keepPlaying") })) ? "leave" : "stay";
}

/**
 * Stands in for the question about leaving, when leaving would lose a certain win. Says whether
 * the player had the game finished.
 * @param {Game} game
 */
export async function offerToFinish(game, title = t("game.finishFirst")) {
  const body = t("game.finishFirst.body");
  if (!(await confirm({ title, body, yes: t("play.finish"), no: t("game.keepPlaying") })))
    return false;
  if (game.view.paused) game.resume();
  game.finish();
  return true;
}

/** A line that says "Dealing…" while the work that is passed to `during` is slow. */
export function createDealingSign() {
  const element = h("p", { class: "soft", hidden: true }, t("play.dealing"));
  /** @param {boolean} slow */
  const sign = (slow) => {
    element.hidden = !slow;
    if (slow) announce(t("play.dealing"));
  };
  /** @type {WaitFor} */
  const during = (work) => whileSlow(work, sign);
  return { element, during };
}

/** Whether leaving would lose a game. With every card home it is won, though not yet saved. @param {Game} game */
function wouldBeLost(game) {
  const { status, foundations } = game.view;
  return status === "playing" && playedIn(game) && Object.values(foundations).some((n) => n < 13);
}

/** The games that a new deal would abandon. An offline deal leaves the server's game open. */
function endedByDeal() {
  if (client.game?.view.kind !== "offline")
    return client.connection === "away" ? [] : [client.game];
  return client.connection === "away" ? [client.game] : [client.game, client.waiting];
}

/**
 * Deals on the server, or offline while the server is unreachable.
 * @param {Deal} deal
 * @param {boolean} away whether it was when the player confirmed; if so, its game must stay open
 */
function dealOnlineOrOffline(deal, away) {
  return away || client.connection === "away" ? client.dealOffline(deal) : client.deal(deal);
}

/**
 * Deals, and waits with a banner if the server is still preparing such deals. Playing on ends the
 * wait, since the new deal would abandon moves that the player has not agreed to lose.
 * @param {Deal} deal
 * @param {boolean} away as for `dealOnlineOrOffline`
 * @param {import("./screen.js").Screen | undefined} screen
 * @param {WaitFor} waitFor
 */
export async function dealOrWait(deal, away, screen, waitFor) {
  const waiting = new AbortController();
  const { signal } = waiting;
  const stop = () => waiting.abort();
  signal.addEventListener("abort", () => screen?.messages.banner("preparing"));
  const onWait = () => {
    if (!screen) return;
    const { game, messages } = screen;
    messages.banner("preparing", t("level.preparing"), [
      { label: t("game.keepPlaying"), run: stop },
    ]);
    const unsubscribe = game.subscribe(({ view, before }) => view.moves !== before.moves && stop());
    signal.addEventListener("abort", unsubscribe);
  };
  screen?.signal.addEventListener("abort", stop, { signal });
  await whenPrepared(() => waitFor(dealOnlineOrOffline(deal, away)), onWait, signal).finally(stop);
}

/** @param {{seed: string | null, draw: number, variant?: Deal["variant"]}} deal */
export function dealPath({ seed, draw, variant = "standard" }) {
  const rules = variant === "standard" ? "" : `&variant=${variant}`;
  return `/deal/${encodeURIComponent(`${seed}`).replace("%3A", ":")}?draw=${draw}${rules}`;
}

/**
 * Every board has the standard rules. `variant` lets its page say so to one who came from others.
 * @param {string} seed @param {number} draw @param {string} [variant]
 */
export function dealBoardPath(seed, draw, variant = "standard") {
  const rules = variant === "standard" ? "" : `&variant=${encodeURIComponent(variant)}`;
  return `/leaderboard?${new URLSearchParams({ seed, draw: `${draw}` })}${rules}`;
}

/**
 * Plays a seed, or carries on if that is the open game. Gives the deal's address, or null if the
 * player would rather not leave their game. Rejects if what was typed is no seed.
 * @param {string} typed
 * @param {Draw} draw
 * @param {Deal["variant"]} variant
 * @param {WaitFor} waitFor
 */
export async function playSeed(typed, draw, variant, waitFor) {
  const seed = await waitFor(tidy(typed));
  const { view } = client.game ?? {};
  const wanted = { seed, draw, variant };
  if (view?.status === "playing" && dealPath(view) === dealPath(wanted)) return dealPath(view);
  const away = client.connection === "away";
  const { game } = client;
  const answer = await askToLeave();
  if (answer === "finished" && game) postponedDeals.set(game, dealPath(wanted));
  if (answer !== "leave") return null;
  return dealPath((await waitFor(dealOnlineOrOffline(wanted, away))).view);
}

/** Has the server tidy the seed. If it is unreachable, dealing reports any error instead. @param {string} typed */
async function tidy(typed) {
  if (client.connection === "away" || typed === client.game?.view.seed) return typed;
  try {
    return (await api("GET", "/deals/{seed}", { seed: typed })).seed;
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code === "bad_request") throw error;
    return typed;
  }
}

/**
 * The deal that was typed, or that a pasted link names.
 * @param {string} typed
 * @returns {Promise<{seed: string, draw?: Draw, variant?: string}>}
 */
export async function findDeal(typed) {
  const link = readDealLink(typed);
  return link.game ? api("GET", "/games/{id}", { id: link.game }) : link;
}

export function askForSeed() {
  let { draw } = settings;
  const sign = createDealingSign();
  const { element, input, complain } = field(t("game.seed.label"), {
    autofocus: true,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
  });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      const wanted = await sign.during(findDeal(input.value));
      const variant = VARIANTS.find((name) => name === wanted.variant);
      const path = await playSeed(wanted.seed, wanted.draw ?? draw, variant, sign.during);
      close();
      if (path) replaceUrl(path);
    } catch (error) {
      complain(refusalText(error));
    }
  };
  const { close } = openDialog({
    title: t("game.seed"),
    body: h(
      "form",
      { class: "stack", onsubmit },
      h("p", { class: "soft" }, t("game.seed.body")),
      element,
      chooseDraw(draw, (chosen) => {
        draw = chosen;
      }),
      h("button", { class: "primary" }, t("game.seed.play")),
      sign.element,
    ),
  });
}
