// "/challenge/{game}": a game to beat, and how attempts at it went. With "?game=ID": one attempt, on
// the table.

import { client } from "../games/client.js";
import { api } from "../net/api.js";
import { fill, h } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { landing } from "./challenges/landing.js";
import { challengeTable } from "./challenges/table.js";
import { AsyncView } from "./parts/async-view.js";
import { emptyState } from "./parts/blocks.js";
import { leaveOnSignOut } from "./parts/own-game.js";

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  const [id, attempt] = [params.game, query.get("game")];
  setTitle(t("challenge.name"));
  const content = new AsyncView(signal, "challenge");
  root.classList.add("challenge");
  fill(root, content.element);

  async function fetchAll() {
    if (attempt) await client.start();
    const challenge = await api("GET", "/challenges/{game}", { game: id });
    const isOwn = challenge.attempts.some(({ mine, taker }) => mine && taker.game === attempt);
    if (!attempt || !isOwn) return { challenge };
    const [game, { progress }] = await Promise.all([
      client.openGame(attempt),
      api("GET", "/games/{id}/progress", { id }),
    ]);
    return game.view.status === "playing" ? { challenge, game, progress } : { challenge };
  }

  await content.load(
    () =>
      fetchAll().catch((error) => {
        if (error.code !== "not_found") throw error;
      }),
    (found) => {
      if (!found) return missing();
      if (!found.game) return landing(id, found.challenge, signal);
      const screen = challengeTable(id, found.challenge, found.game, found.progress);
      signal.addEventListener("abort", screen.destroy);
      leaveOnSignOut(`/challenge/${id}`, signal);
      fill(root, screen.element);
    },
  );
  // A friend may have played while this tab was in the background.
  const reload = () => !document.hidden && content.element.isConnected && content.reload();
  document.addEventListener("visibilitychange", reload, { signal });
}

function missing() {
  const play = h("a", { class: "button primary", href: "/" }, t("shell.play"));
  const why = h("p", {}, t("challenge.missing.body"));
  return [
    h("h1", {}, t("challenge.name")),
    h("div", { class: "panel" }, emptyState(t("challenge.missing"), why, play)),
  ];
}
