// A deal's details: its hash from the start, and its seed once that is no longer secret.

import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { copyField, publicUrl } from "../shell/share.js";
import { t } from "../shell/text.js";
import { dealBoardPath, dealPath } from "./dealing.js";
import { hashOfSeed } from "./seed-hash.js";
import { whyUnranked } from "./unranked.js";

/** @import { GameView } from "../generated/wire" */

/** Links to play again, the replay and the deal's leaderboard, once the seed is known. @param {GameView} view */
export function dealLinks(view) {
  const { id, seed, draw, status, kind } = view;
  if (!seed) return [];
  const closed = status !== "playing";
  const replayable = closed && kind !== "offline" && view.moves + view.undos > 0;
  return [
    closed && h("a", { href: dealPath(view) }, t("game.again")),
    replayable && h("a", { href: `/replay/${id}` }, t("game.replay")),
    h("a", { href: dealBoardPath(seed, draw) }, t("game.dealBoard")),
  ];
}

/** @param {GameView} view @param {string} hash as the page was first shown it */
export async function openDetails(view, hash) {
  const { seed, kind, draw, ranked } = view;
  const why = whyUnranked(view);
  /** @param {string} name @param {import("../shell/dom.js").Child} value */
  const fact = (name, value) =>
    h("div", {}, h("dt", {}, t(`game.details.${name}`)), h("dd", {}, value));
  const fixed = seed && hashOfSeed(seed) === hash;
  const secret = kind !== "seeded" && kind !== "offline";
  openDialog({
    title: t("game.details"),
    body: [
      h(
        "dl",
        { class: "facts" },
        fact("kind", `${t(`game.kind.${kind}`)} · ${t(`shell.draw${draw}`)}`),
        fact(
          "ranking",
          why ? t(`game.unranked.${why}`) : t(ranked ? "game.ranked" : "game.unranked"),
        ),
        fact(
          "seed",
          seed
            ? h("code", {}, seed)
            : t(`game.secret.${kind === "daily" || kind === "race" ? kind : "game"}`),
        ),
        fact("hash", h("code", {}, hash)),
      ),
      secret && !seed && h("p", { class: "soft" }, t("game.details.why")),
      secret &&
        seed &&
        h(
          "p",
          { class: `notice ${fixed ? "good" : "bad"}` },
          t(fixed ? "game.matches" : "game.differs"),
        ),
      seed && copyField(t("game.share"), await publicUrl(dealPath(view))),
      seed && h("p", { class: "links" }, dealLinks(view)),
    ],
  });
}
