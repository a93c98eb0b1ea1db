// The panels with a closed game's result and its deal.

import { Refusal } from "../../net/api.js";
import { dealBoardPath, dealPath } from "../../play/dealing.js";
import { hashCheck } from "../../play/details.js";
import { hashOfSeed } from "../../play/seed-hash.js";
import { h, icon } from "../../shell/dom.js";
import { formatDuration, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { challengeOffer } from "../challenges/offer.js";
import { DOWNLOAD_ICON, duration, figures, panel } from "../parts/blocks.js";
import { saveJson } from "../parts/download.js";
import { shortForm, VERBATIM } from "../parts/form.js";

/** @import { ClosedGame } from "../../generated/wire" */

/** @param {ClosedGame} game */
export function resultPanel(game) {
  const { status, elapsed_ms, ranked_ms, race_ms, moves, undos } = game;
  const why = status === "won" && game.off_boards_because;
  const ranked = formatDuration(ranked_ms);
  return panel(
    t(why === "voided" ? "parts.voided" : status === "won" ? "parts.won" : "parts.notWon"),
    why && h("p", { class: "notice" }, t(`game.unranked.${why}`)),
    figures([
      race_ms === null
        ? [t("play.time"), duration(elapsed_ms)]
        : [t("race.time"), duration(race_ms)],
      [t("play.moves"), formatNumber(moves.length)],
      [t("game.undos"), formatNumber(undos)],
    ]),
    race_ms !== null && h("small", {}, t("race.time.how")),
    race_ms === null &&
      status === "won" &&
      ranked !== formatDuration(elapsed_ms) &&
      h("small", {}, t("game.rankedTime", { time: ranked })),
    h("a", { class: "button", href: dealPath(game) }, t("game.again")),
    why !== "voided" && challengeOffer(game.id),
  );
}

/** @param {ClosedGame} game */
export function dealPanel({ id, seed, seed_sha256, draw, moves, kind, variant }) {
  const hash = hashOfSeed(seed);
  const wasSecret = kind !== "seeded" && kind !== "offline";
  /** @param {string} label @param {string} value */
  const fact = (label, value) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, h("code", {}, value)));
  // The server could have changed both seed and hash. A hash noted during the game rules that out.
  const compare = shortForm(
    { label: t("replay.noted"), button: t("replay.compare"), input: VERBATIM, topic: "replay" },
    async (typed) => {
      const noted = typed.replace(/\s/g, "").toLowerCase();
      if (noted === hash) return t("replay.noted.matches");
      const reason = /^[0-9a-f]{64}$/.test(noted) ? "other_hash" : "no_hash";
      throw new Refusal({ code: "bad_request", reason, message: "That is not this seed's hash." });
    },
  );
  const rules = variant === "standard" ? {} : { variant };
  const onclick = () => saveJson(`foighne-${id}.json`, { seed, draw, moves, ...rules });
  return panel(
    t("game.details"),
    h(
      "dl",
      { class: "deal" },
      fact(t("game.details.seed"), seed),
      fact(t("game.details.hash"), seed_sha256),
    ),
    hashCheck(id, seed),
    wasSecret && h("details", {}, h("summary", {}, t("replay.noted.ask")), compare),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: dealBoardPath(seed, draw, variant) }, t("game.dealBoard")),
      h("button", { onclick }, icon(DOWNLOAD_ICON), t("replay.download")),
    ),
  );
}
