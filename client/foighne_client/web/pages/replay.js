// A closed game, move by move.

import { api } from "../net/api.js";
import { fill, h } from "../shell/dom.js";
import { formatDateTime } from "../shell/format.js";
import { replaceUrl, setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { AsyncView } from "./parts/async-view.js";
import { dotted, emptyState } from "./parts/blocks.js";
import { playerName } from "./parts/player-name.js";
import { movesPanel } from "./replay/moves.js";
import { Playback } from "./replay/playback.js";
import { dealPanel, resultPanel } from "./replay/record.js";
import { reviewPanel } from "./replay/review.js";
import { createViewer, keysHelp } from "./replay/viewer.js";

/** @import { ClosedGame } from "../generated/wire" */

// Browsers limit how often `history.replaceState` may be called, so updates are debounced.
const URL_DELAY_MS = 400;

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  setTitle(t("replay.title"));
  const byline = h("p", { class: "soft" });
  const content = new AsyncView(signal);
  root.classList.add("replay", "stack");
  fill(
    root,
    h("div", { class: "page-head" }, h("h1", {}, t("replay.title")), byline),
    content.element,
  );

  const id = params.game;
  content.load(
    () =>
      Promise.all([
        api("GET", "/games/{id}", { id }),
        api("GET", "/games/{id}/tables", { id }),
      ]).catch((error) => {
        if (error.code !== "not_found") throw error;
      }),
    (found) => {
      if (!found) return missing();
      const playback = new Playback(found[0], found[1].tables, signal);
      const { game } = playback;
      fill(byline, describe(game));
      const side = [
        reviewPanel(playback, signal, query.get("show") === "mistake"),
        resultPanel(game),
        movesPanel(playback),
      ];
      const viewer = createViewer(playback, signal);
      playback.go(Number.parseInt(query.get("move") ?? "", 10) || 0, "quietly");
      syncUrl(playback, signal);
      return [
        h("div", { class: "replay-layout" }, viewer, h("div", { class: "replay-panels" }, side)),
        h("div", { class: "columns" }, dealPanel(game), keysHelp()),
      ];
    },
  );
}

/** @param {ClosedGame} game */
function describe({ player, draw, kind, level, variant, closed_at }) {
  return dotted(
    player && h("b", {}, playerName(player)),
    t(`shell.draw${draw}`),
    t(`game.kind.${kind}`),
    level && t(`level.${level}`),
    variant !== "standard" && t(`play.variant.${variant}`),
    h("time", { datetime: closed_at }, formatDateTime(closed_at)),
  );
}

function missing() {
  const links = h("a", { class: "button", href: "/stats" }, t("replay.missing.mine"));
  return h(
    "div",
    { class: "panel" },
    emptyState(t("replay.missing"), h("p", {}, t("replay.missing.body")), links),
  );
}

/** Writes the move number into the URL, for links and reloads. @param {Playback} playback @param {AbortSignal} signal */
function syncUrl(playback, signal) {
  let timer = 0;
  const { pathname } = location;
  signal.addEventListener("abort", () => clearTimeout(timer));
  playback.subscribe(() => {
    clearTimeout(timer);
    const url = playback.at ? `${pathname}?move=${playback.at}` : pathname;
    timer = setTimeout(() => replaceUrl(url), URL_DELAY_MS);
  });
}
