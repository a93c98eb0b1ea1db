// "/" and "/deal/{seed}": the player's casual game, or their offline one.

import { lobby } from "../games/lobby.js";
import { createDealer } from "../play/dealer.js";
import { createPlayScreen, later } from "../play/screen.js";
import { announce } from "../shell/announcer.js";
import { fill, h } from "../shell/dom.js";
import { replaceUrl, setTitle } from "../shell/router.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";

/** @import { Deal, Game } from "../games/types" */

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  /** @type {import("../play/screen.js").Screen | undefined} */
  let screen;
  let dealing = false;
  /** What has gone wrong, until there is a table to say it on. */
  let trouble = "";
  setTitle(t("play.title"));

  /** @returns {Deal} */
  const chosen = () => ({ draw: settings.draw, kind: settings.winnable ? "winnable" : "random" });

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    if (dealing) return;
    dealing = true;
    try {
      await work();
    } catch (error) {
      trouble = (await later()).refusalText(error, "game.deal");
    } finally {
      dealing = false;
    }
    follow();
  }

  const deal = () =>
    attempt(async () => {
      const { mayAbandon, dealAnywhere } = await later();
      const away = lobby.link === "away";
      if (!(await mayAbandon())) return;
      const plain = away || lobby.link === "away";
      await dealAnywhere(plain ? { draw: settings.draw } : chosen(), away);
      if (plain && settings.winnable) trouble = t("play.noWinnable");
    });

  async function firstDeal() {
    const plain = { draw: settings.draw };
    try {
      if (lobby.link === "away") return void (await lobby.dealOffline(plain));
      // Better an ordinary deal than an empty table, if no winnable one is ready.
      await lobby.deal(chosen()).catch(async (error) => {
        if (!settings.winnable) throw error;
        await lobby.deal(plain);
        trouble = t("play.noWinnable");
      });
    } catch (error) {
      const why = lobby.link === "away" ? t("play.away") : (await later()).refusalText(error);
      const retry = h("button", { class: "brass", onclick: follow }, t("shell.retry"));
      if (!lobby.game) fill(root, h("div", { class: "paused" }, h("h1", {}, why), retry));
    }
  }

  /** @param {Game} game */
  function lay(game) {
    const replacing = Boolean(screen);
    for (const open of document.querySelectorAll("dialog")) if (open.matches(".win")) open.close();
    screen?.destroy();
    screen = createPlayScreen(game, { dealer: createDealer(deal, (text) => screen?.say(text)) });
    fill(root, screen.element);
    // The table takes a frame to measure itself.
    if (replacing)
      requestAnimationFrame(() =>
        setTimeout(() => document.activeElement === document.body && screen?.table.focus("stock")),
      );
    if (replacing)
      announce(t(game.view.seq ? "play.said.resumed" : `play.said.dealt${game.view.draw}`));
    if (replacing) replaceUrl("/");
    // At the next reload, a deal's address would deal it again.
    const stop = game.subscribe(({ view }) => view.status !== "playing" && replaceUrl("/"));
    screen.signal.addEventListener("abort", stop);
  }

  function follow() {
    if (signal.aborted) return;
    const { game } = lobby;
    if (game && game !== screen?.game) lay(game);
    if (game && trouble) {
      replaceUrl("/");
      screen?.say(trouble);
      trouble = "";
    }
    if (game || dealing || lobby.link === "connecting") return;
    dealing = true;
    firstDeal().finally(() => {
      dealing = false;
      if (lobby.game) follow();
    });
  }

  await lobby.start();
  if (signal.aborted) return;
  const stop = lobby.subscribe(follow);
  const { seed } = params;
  if (seed === undefined) follow();
  else {
    const draw = query.get("draw") === "3" ? 3 : query.get("draw") === "1" ? 1 : settings.draw;
    attempt(async () => {
      const open = lobby.game?.view;
      if (open?.status === "playing" || lobby.waiting) {
        if (open?.status === "playing" && open.seed === seed && open.draw === draw) return;
        follow();
        const { playSeed } = await later();
        const playing = await playSeed(seed, draw);
        return signal.aborted || replaceUrl(playing ?? "/");
      }
      await (lobby.link === "away"
        ? lobby.dealOffline({ seed, draw })
        : lobby.deal({ seed, draw }));
    });
  }
  return () => {
    stop();
    screen?.destroy();
  };
}
