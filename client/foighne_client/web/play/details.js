// A deal's details: its hash from the start, and its seed once that is no longer secret.

import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { copyField, publicUrl } from "../shell/share.js";
import { t } from "../shell/text.js";
import { dealBoardPath, dealPath } from "./dealing.js";
import { notedHash } from "./noted-hashes.js";
import { hashOfSeed } from "./seed-hash.js";

/** @import { GameView } from "../generated/wire" */

/** Links to play again, the replay and the deal's leaderboard, once the seed is known. @param {GameView} view */
function dealLinks(view) {
  const { id, seed, draw, status, kind } = view;
  if (!seed) return [];
  const closed = status !== "playing";
  const replayable = closed && kind !== "offline" && view.moves + view.undos > 0;
  return [
    closed && h("a", { href: dealPath(view) }, t("game.again")),
    replayable && h("a", { href: `/replay/${id}` }, t("game.replay")),
    h("a", { href: dealBoardPath(seed, draw, view.variant) }, t("game.dealBoard")),
  ];
}

/** Checks a seed against the hash noted during its game. With none noted, it claims nothing. @param {string} game @param {string} seed */
export function hashCheck(game, seed) {
  const hash = notedHash(game);
  if (!hash) return null;
  const fixed = hashOfSeed(seed) === hash;
  return h(
    "p",
    { class: `notice ${fixed ? "good" : "bad"}` },
    t(fixed ? "game.matches" : "game.differs"),
  );
}

/** @param {GameView} view */
export async function openDetails(view) {
  const { id, seed, kind, draw, ranked, level } = view;
  const grade = level ? ` · ${t(`level.${level}`)}` : "";
  const why = view.off_boards_because ?? view.unranked_because;
  /** @param {string} name @param {import("../shell/dom.js").Child} value */
  const fact = (name, value) =>
    h("div", {}, h("dt", {}, t(`game.details.${name}`)), h("dd", {}, value));
  openDialog({
    title: t("game.details"),
    body: [
      h(
        "dl",
        { class: "facts" },
        fact("kind", `${t(`game.kind.${kind}`)} · ${t(`shell.draw${draw}`)}${grade}`),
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
        fact("hash", h("code", {}, notedHash(id) ?? view.seed_sha256)),
      ),
      !seed && h("p", { class: "soft" }, t("game.details.why")),
      seed && hashCheck(id, seed),
      seed && copyField(t("game.share"), await publicUrl(dealPath(view))),
      seed && h("p", { class: "links" }, dealLinks(view)),
    ],
  });
}
