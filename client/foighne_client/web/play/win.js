// A win: the cascade, and then the result.

import { api } from "../net/api.js";
import { dealBoardPath } from "../pages/parts/blocks.js";
import { announce } from "../shell/announcer.js";
import { field, toggle } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { formatDuration, formatNumber, speakDuration } from "../shell/format.js";
import { refusalText } from "../shell/refusals.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { cascade } from "../table/cascade.js";
import { pace } from "../table/piece.js";
import { dealLinks, openDetails } from "./details.js";
import { whyUnranked } from "./unranked.js";

/** @import { GameView } from "../games/types" */
/** @import { Screen } from "./screen.js" */
/** @typedef {{name: string, listed: boolean, introduced: boolean}} Me */

const CASCADE_ALONE_MS = 1400;

/** @param {Screen} screen */
export async function celebrate(screen) {
  const { table, game, signal, element } = screen;
  const { moves, elapsed_ms } = game.view;
  const time = speakDuration(elapsed_ms);
  const cheer = t("game.said.won", { time, moves: t("format.moves", { count: moves }) });
  if (pace()) {
    announce(cheer);
    const gliding = table.pieces.flatMap((piece) => piece.element.getAnimations());
    await Promise.allSettled(gliding.map(({ finished }) => finished));
    if (signal.aborted) return;
    cascade(table, element, signal);
    await new Promise((resolve) => setTimeout(resolve, CASCADE_ALONE_MS));
  }
  // Whoever has opened something else meanwhile finds the result on the table.
  if (!document.querySelector("dialog[open]")) await openResult(screen);
  // Said now, since opening a dialog cuts the announcer off.
  if (!pace() && !signal.aborted) announce(cheer);
}

/** @param {Screen} screen */
export async function openResult({ game, options, signal, hash }) {
  const { view } = game;
  const part = await options.win?.(view);
  if (signal.aborted) return;
  /** @param {string} name @param {string} value */
  const figure = (name, value) => h("div", {}, h("dt", {}, t(name)), h("dd", {}, value));
  const standing = h("div", { class: "stack" });
  const [played, ranked] = [view.elapsed_ms, view.ranked_ms].map(formatDuration);
  const details = h(
    "button",
    { class: "link", onclick: () => openDetails(view, hash) },
    t("game.details"),
  );
  const { dealer } = options;
  openDialog({
    title: t("game.congratulations"),
    kind: "win",
    body: [
      h(
        "dl",
        { class: "figures" },
        figure("play.time", played),
        figure("play.moves", formatNumber(view.moves)),
        settings.showScore
          ? figure("play.score", formatNumber(view.score))
          : figure("game.undos", formatNumber(view.undos)),
      ),
      played !== ranked &&
        view.kind !== "offline" &&
        h("p", { class: "soft" }, t("game.rankedTime", { time: ranked })),
      view.kind === "race" ? [part?.body, standing] : [standing, part?.body],
      h("p", { class: "links" }, dealLinks(view), details),
    ],
    actions:
      part?.actions ??
      (dealer && [{ label: t("play.deal"), kind: "primary", focus: true, run: dealer.deal }]),
  });
  showPlace(standing, view, Boolean(dealer));
}

/**
 * Says where the win stands, or why it does not rank.
 * @param {HTMLElement} into
 * @param {GameView} view
 * @param {boolean} casual a daily deal or a race shows its own places
 */
async function showPlace(into, view, casual) {
  const { ranked, draw, seed, id } = view;
  const place = h("div", { class: "stack" });
  const why = whyUnranked(view);
  fill(into, why && h("p", { class: "notice" }, t(`game.unranked.${why}`)), place);
  const practice = why === "practice";
  if (!ranked && !practice) return;

  /** @param {Me} me */
  const lookUp = async (me) => {
    if (!casual) return;
    if (!me.listed) return void fill(place, h("p", { class: "notice" }, t("game.unlisted")));
    const board = practice ? `/deals/${seed}/leaderboard/${draw}` : `/leaderboards/${draw}`;
    const periods = practice ? ["all"] : ["day", "week", "all"];
    const rows = await Promise.all(
      periods.map(
        async (period) => (await api("GET", `${board}?by=time&period=${period}&limit=1`)).me,
      ),
    );
    const places = rows.map((row, n) => {
      const label = t(`game.place.${practice ? "deal" : periods[n]}`);
      return (
        row && h("div", {}, h("dt", {}, label), h("dd", {}, t("game.place", { rank: row.rank })))
      );
    });
    if (!places.some(Boolean)) return;
    const href = practice ? dealBoardPath(`${seed}`, draw) : `/leaderboard?draw=${draw}`;
    const best = rows.at(-1)?.game === id;
    const heading = h("a", { href }, t(best ? "game.place.best" : "game.place.earlier"));
    fill(place, h("div", { class: "places" }, heading, h("dl", { class: "figures" }, places)));
    announce([...place.querySelectorAll("a, dt, dd")].map((part) => part.textContent).join(". "));
  };
  const failed = () => void fill(place, h("p", { class: "soft" }, t("game.place.unknown")));

  /** @type {Me | undefined} */
  const me = await api("GET", "/me").catch(failed);
  if (!me) return;
  if (!me.introduced && view.kind !== "race")
    into.append(introduce(me, (changed) => lookUp(changed).catch(failed)));
  await lookUp(me).catch(failed);
}

/** Shows the name that others will see, once. @param {Me} me @param {(me: Me) => unknown} changed */
function introduce(me, changed) {
  const { element, input, complain } = field(t("game.name"), {
    value: me.name,
    autocomplete: "off",
  });
  /** @param {Partial<Me>} change */
  const save = async (change) => {
    try {
      const saved = await api("PATCH", "/me", change);
      complain("");
      if (change.name) input.value = saved.name;
      announce(t("game.name.saved"));
      changed(saved);
      return true;
    } catch (error) {
      complain(refusalText(error));
      return false;
    }
  };
  const button = h("button", {}, t("game.name.save"));
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    button.textContent = t(
      (await save({ name: input.value })) ? "game.name.saved" : "game.name.save",
    );
  };
  // If this fails, the next win asks again.
  api("PATCH", "/me", { introduced: true }).catch(() => {});
  return h(
    "form",
    { class: "stack introduction", onsubmit },
    h("div", { class: "with-button" }, element, button),
    toggle(t("game.name.listed"), me.listed, (listed) => save({ listed })),
  );
}
