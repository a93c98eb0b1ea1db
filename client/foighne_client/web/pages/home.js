// "/" and "/deal/{seed}": the player's casual game, or their offline one.

import { client } from "../games/client.js";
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
      const away = client.connection === "away";
      if (!(await mayAbandon())) return;
      const plain = away || client.connection === "away";
      await dealAnywhere(plain ? { draw: settings.draw } : chosen(), away);
      if (plain && settings.winnable) trouble = t("play.noWinnable");
    });

  async function firstDeal() {
    const plain = { draw: settings.draw };
    try {
      if (client.connection === "away") return void (await client.dealOffline(plain));
      // Better an ordinary deal than an empty table, if no winnable one is ready.
      await client.deal(chosen()).catch(async (error) => {
        if (!settings.winnable) throw error;
        await client.deal(plain);
        trouble = t("play.noWinnable");
      });
    } catch (error) {
      const why =
        client.connection === "away" ? t("play.away") : (await later()).refusalText(error);
      const retry = h("button", { class: "brass", onclick: follow }, t("shell.retry"));
      if (!client.game) fill(root, h("div", { class: "paused" }, h("h1", {}, why), retry));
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
    const { game } = client;
    if (game && game !== screen?.game) lay(game);
    if (game && trouble) {
      replaceUrl("/");
      screen?.say(trouble);
      trouble = "";
    }
    if (game || dealing || client.connection === "connecting") return;
    dealing = true;
    firstDeal().finally(() => {
      dealing = false;
      if (client.game) follow();
    });
  }

  await client.start();
  if (signal.aborted) return;
  const stop = client.subscribe(follow);
  const { seed } = params;
  if (seed === undefined) follow();
  else {
    const draw = query.get("draw") === "3" ? 3 : query.get("draw") === "1" ? 1 : settings.draw;
    attempt(async () => {
      const open = client.game?.view;
      if (open?.status === "playing" || client.waiting) {
        if (open?.status === "playing" && open.seed === seed && open.draw === draw) return;
        follow();
        const { playSeed } = await later();
        const playing = await playSeed(seed, draw);
        return signal.aborted || replaceUrl(playing ?? "/");
      }
      await (client.connection === "away"
        ? client.dealOffline({ seed, draw })
        : client.deal({ seed, draw }));
    });
  }
  return () => {
    stop();
    screen?.destroy();
  };
}
