// A closed game, move by move.

import { api } from "../net/api.js";
import { fill, h } from "../shell/dom.js";
import { formatDateTime } from "../shell/format.js";
import { replaceUrl, setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { dotted, nothing } from "./parts/blocks.js";
import { Slot } from "./parts/slot.js";
import { analysisPanel } from "./replay/analysis.js";
import { movesPanel } from "./replay/moves.js";
import { Playback } from "./replay/playback.js";
import { dealPanel, resultPanel } from "./replay/record.js";
import { createStage, keysHelp } from "./replay/stage.js";

/** @import { ClosedGame } from "./parts/wire" */

// Browsers limit how often an address may change.
const ADDRESS_DELAY_MS = 400;

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  setTitle(t("replay.title"));
  const byline = h("p", { class: "soft" });
  const slot = new Slot(signal);
  root.classList.add("replay", "stack");
  fill(
    root,
    h("div", { class: "page-head" }, h("h1", {}, t("replay.title")), byline),
    slot.element,
  );

  const path = `/games/${encodeURIComponent(params.game)}`;
  slot.load(
    () =>
      Promise.all([api("GET", path), api("GET", `${path}/tables`)]).catch((error) => {
        if (error.code !== "not_found") throw error;
      }),
    (found) => {
      if (!found) return missing();
      const playback = new Playback(found[0], found[1].tables, signal);
      const { game } = playback;
      fill(byline, describe(game));
      const side = [
        game.status !== "won" && analysisPanel(playback, path, signal),
        resultPanel(game),
        movesPanel(playback),
      ];
      const stage = createStage(playback, signal);
      playback.go(Number.parseInt(query.get("move") ?? "", 10) || 0, "quietly");
      keepInAddress(playback, signal);
      return [
        h("div", { class: "theatre" }, stage, h("div", { class: "wings" }, side)),
        h("div", { class: "columns" }, dealPanel(game), keysHelp()),
      ];
    },
  );
}

/** @param {ClosedGame} game */
function describe({ player, draw, kind, closed_at }) {
  return dotted(
    player && h("b", {}, h("bdi", {}, player.name)),
    t(`shell.draw${draw}`),
    t(`game.kind.${kind}`),
    h("time", { datetime: closed_at }, formatDateTime(closed_at)),
  );
}

function missing() {
  const links = h("a", { class: "button", href: "/stats" }, t("replay.missing.mine"));
  return h(
    "div",
    { class: "panel" },
    nothing(t("replay.missing"), h("p", {}, t("replay.missing.body")), links),
  );
}

/** So that a link, a reload or a change of language opens at this move. @param {Playback} playback @param {AbortSignal} signal */
function keepInAddress(playback, signal) {
  let timer = 0;
  const { pathname } = location;
  signal.addEventListener("abort", () => clearTimeout(timer));
  playback.subscribe(() => {
    clearTimeout(timer);
    const url = playback.at ? `${pathname}?move=${playback.at}` : pathname;
    timer = setTimeout(() => replaceUrl(url), ADDRESS_DELAY_MS);
  });
}
