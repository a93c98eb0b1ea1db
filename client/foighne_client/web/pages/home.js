// "/" and "/deal/{seed}": the player's casual game, or their offline one.

import { client } from "../games/client.js";
import { load } from "../games/storage.js";
import { createNewGameControls } from "../play/new-game.js";
import { createPlayScreen, loadDeferred } from "../play/screen.js";
import { createShortcuts } from "../play/shortcuts.js";
import { announce } from "../shell/announcer.js";
import { fill, h } from "../shell/dom.js";
import { loadPart } from "../shell/parts.js";
import { replaceUrl, setTitle } from "../shell/router.js";
import { settings, VARIANTS } from "../shell/settings.js";
import { whileSlow } from "../shell/slow.js";
import { t } from "../shell/text.js";

/** @import { Deal, Game } from "../games/types" */

/** Whether to skip the Easy first game. It reads stored statistics, to save asking the server. */
function hasPlayed() {
  const stats = load("stats");
  return Boolean(stats?.draw1.played || stats?.draw3.played);
}

/** If this fails, the news keeps until the next visit. @param {import("../play/screen.js").Screen} screen */
const tellOfChallenges = (screen) =>
  loadPart(import("./challenges/news.js"))
    .then((news) => news.showChallengeNews(screen))
    .catch(() => {});

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  /** @type {import("../play/screen.js").Screen | undefined} */
  let screen;
  let dealing = false;
  /** A message that is waiting for a table to be shown on. */
  let notice = "";
  const shortcuts = createShortcuts();
  signal.addEventListener("abort", shortcuts.stop);
  setTitle(t("play.title"));

  /** @returns {Deal} */
  function chosen() {
    const { draw, winnable, level } = settings;
    if (settings.variant !== "standard") return { draw, kind: "random", variant: settings.variant };
    if (!winnable) return { draw, kind: "random" };
    return { draw, kind: "winnable", level: level === "any" ? null : level };
  }

  /** @param {boolean} slow */
  function showDealing(slow) {
    const text = slow && t("play.dealing");
    if (screen) screen.messages.banner("dealing", text);
    else if (text) fill(root, h("div", { class: "paused" }, h("h1", {}, text)));
  }

  /** @type {import("../play/dealing.js").WaitFor} */
  const waitFor = (work) => whileSlow(work, showDealing);

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    if (dealing) return;
    dealing = true;
    try {
      await work();
    } catch (error) {
      notice = (await loadDeferred()).refusalText(error, "game.deal");
    } finally {
      dealing = false;
    }
    update();
  }

  const deal = () =>
    attempt(async () => {
      const { mayAbandon, dealOrWait } = await loadDeferred();
      const away = client.connection === "away";
      if (!(await mayAbandon())) return;
      const plain = away || client.connection === "away";
      await dealOrWait(plain ? { draw: settings.draw } : chosen(), away, screen, waitFor);
      if (plain && settings.winnable) notice = t("play.noWinnable");
    });

  async function firstDeal() {
    const plain = { draw: settings.draw };
    try {
      if (client.connection === "away") return void (await client.dealOffline(plain));
      /** @type {Deal} */
      const wanted =
        settings.winnable || hasPlayed() ? chosen() : { ...plain, kind: "winnable", level: "easy" };
      // Better an ordinary deal than an empty table, if no winnable one is ready.
      await client.deal(wanted).catch(async (error) => {
        if (wanted.kind !== "winnable") throw error;
        await client.deal(plain);
        if (settings.winnable) notice = t("play.noWinnable");
      });
    } catch (error) {
      const why =
        client.connection === "away"
          ? t(client.needsCookies ? "play.cookies" : "play.away")
          : (await loadDeferred()).refusalText(error);
      const retry = h("button", { class: "brass", onclick: update }, t("shell.retry"));
      if (!client.game) fill(root, h("div", { class: "paused" }, h("h1", {}, why), retry));
    }
  }

  /** @param {Game} game */
  function showGame(game) {
    const replacing = Boolean(screen);
    for (const open of document.querySelectorAll("dialog")) if (open.matches(".win")) open.close();
    screen?.destroy();
    const newGame = createNewGameControls(deal);
    screen = createPlayScreen(game, { newGame, shortcuts });
    screen.signal.addEventListener("abort", newGame.stop);
    fill(root, screen.element);
    // The table needs an animation frame to measure itself before it can take the focus.
    if (replacing)
      requestAnimationFrame(() =>
        setTimeout(() => document.activeElement === document.body && screen?.table.focus("stock")),
      );
    if (replacing)
      announce(t(game.view.seq ? "play.said.resumed" : `play.said.dealt${game.view.draw}`));
    if (replacing) replaceUrl("/");
    else if (load("challengeNews") !== null) tellOfChallenges(screen);
    // Leave /deal/… when the game ends, or a reload would deal that seed again.
    const stop = game.subscribe(({ view }) => view.status !== "playing" && replaceUrl("/"));
    screen.signal.addEventListener("abort", stop);
  }

  function update() {
    if (signal.aborted) return;
    const { game } = client;
    if (game && game !== screen?.game) showGame(game);
    if (game && notice) {
      replaceUrl("/");
      screen?.say(notice);
      notice = "";
    }
    if (game || dealing || client.connection === "connecting") return;
    dealing = true;
    waitFor(firstDeal()).finally(() => {
      dealing = false;
      if (client.game) update();
    });
  }

  await client.start();
  if (signal.aborted) return;
  const stop = client.subscribe(update);
  const { seed } = params;
  if (seed === undefined) update();
  else {
    const draw = query.get("draw") === "3" ? 3 : query.get("draw") === "1" ? 1 : settings.draw;
    const variant = VARIANTS.find((name) => name === query.get("variant")) ?? "standard";
    attempt(async () => {
      const open = client.game?.view;
      if (open?.status === "playing" || client.waiting) {
        const sameDeal = open?.status === "playing" && open.seed === seed && open.draw === draw;
        if (sameDeal && (open.variant ?? "standard") === variant) return;
        update();
        const { playSeed } = await loadDeferred();
        const playing = await playSeed(seed, draw, variant, waitFor);
        return signal.aborted || replaceUrl(playing ?? "/");
      }
      await waitFor(
        client.connection === "away"
          ? client.dealOffline({ seed, draw, variant })
          : client.deal({ seed, draw, variant }),
      );
    });
  }
  return () => {
    stop();
    screen?.destroy();
  };
}
