// A win: the cascade, and then the result.

import { api } from "../net/api.js";
import { announce } from "../shell/announcer.js";
import { field, toggle } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { formatDuration, formatNumber, speakDuration } from "../shell/format.js";
import { refusalText } from "../shell/refusals.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { cascade } from "../table/cascade.js";
import { animationScale } from "../table/sprite.js";
import { dealBoardPath } from "./dealing.js";
import { dealLinks, openDetails } from "./details.js";

/** @import { GameView, Me, MeChange } from "../generated/wire" */
/** @import { Screen } from "./screen.js" */

const DIALOG_DELAY_MS = 1400;

/** @param {Screen} screen */
export async function celebrate(screen) {
  const { table, game, signal, element } = screen;
  const { moves, elapsed_ms } = game.view;
  const time = speakDuration(elapsed_ms);
  // A race is timed from its own start, which only its page knows.
  const cheer =
    game.view.kind === "race"
      ? t("game.congratulations")
      : t("game.said.won", { time, moves: t("format.moves", { count: moves }) });
  if (animationScale()) {
    announce(cheer);
    const gliding = table.sprites.flatMap((sprite) => sprite.element.getAnimations());
    await Promise.allSettled(gliding.map(({ finished }) => finished));
    if (signal.aborted) return;
    cascade(table, element, signal);
    await new Promise((resolve) => setTimeout(resolve, DIALOG_DELAY_MS));
  }
  // If another dialog is open by now, the banner on the table offers the result instead.
  if (!document.querySelector("dialog[open]")) await openResult(screen);
  // Announce after the dialog opens, since opening one interrupts the screen reader.
  if (!animationScale() && !signal.aborted) announce(cheer);
}

/** @param {Screen} screen */
export async function openResult({ game, options, signal }) {
  const { view } = game;
  const part = await options.win?.(view);
  if (signal.aborted) return;
  /** @param {string} name @param {string} value */
  const figure = (name, value) => h("div", {}, h("dt", {}, t(name)), h("dd", {}, value));
  const placing = h("div", { class: "stack" });
  const [played, ranked] = [view.elapsed_ms, view.ranked_ms].map(formatDuration);
  const details = h(
    "button",
    { class: "link", onclick: () => openDetails(view) },
    t("game.details"),
  );
  const { newGame } = options;
  const raceMs = part?.raceMs ?? null;
  openDialog({
    title: t("game.congratulations"),
    kind: "win",
    body: [
      h(
        "dl",
        { class: "figures" },
        raceMs === null ? figure("play.time", played) : figure("race.time", formatDuration(raceMs)),
        figure("play.moves", formatNumber(view.moves)),
        settings.showScore
          ? figure("play.score", formatNumber(view.score))
          : figure("game.undos", formatNumber(view.undos)),
      ),
      raceMs !== null && h("p", { class: "soft" }, t("race.time.how")),
      raceMs === null &&
        played !== ranked &&
        view.kind !== "offline" &&
        h("p", { class: "soft" }, t("game.rankedTime", { time: ranked })),
      view.kind === "race" ? [part?.body, placing] : [placing, part?.body],
      h("p", { class: "links" }, dealLinks(view), details),
    ],
    actions:
      part?.actions ??
      (newGame && [{ label: t("play.deal"), kind: "primary", focus: true, run: newGame.deal }]),
  });
  showPlace(placing, view, Boolean(newGame));
}

/**
 * Shows the win's leaderboard places, or why it does not rank.
 * @param {HTMLElement} into
 * @param {GameView} view
 * @param {boolean} casual false for a daily deal or a race, which show their own places
 */
async function showPlace(into, view, casual) {
  const { ranked, draw, seed, id } = view;
  const place = h("div", { class: "stack" });
  const why = view.off_boards_because ?? view.unranked_because;
  fill(into, why && h("p", { class: "notice" }, t(`game.unranked.${why}`)), place);
  if (view.repeat) into.append(h("p", { class: "soft" }, t("game.repeated")));
  const practice = why === "practice";
  if (!ranked && !practice) return;

  const showPlaces = async () => {
    if (!casual) return;
    const periods = /** @type {const} */ (["day", "week", "all"]);
    const boards = await Promise.all(
      practice
        ? [api("GET", "/deals/{seed}/leaderboard/{draw}", { seed: `${seed}`, draw, limit: 0 })]
        : periods.map((period) => api("GET", "/leaderboards/{draw}", { draw, period, limit: 0 })),
    );
    const [{ me_left_out }] = boards;
    if (me_left_out) return void fill(place, h("p", { class: "notice" }, t(`game.${me_left_out}`)));
    const rows = boards.map((board) => board.me);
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

  const me = await api("GET", "/me").catch(failed);
  if (!me) return;
  if (!me.introduced && view.kind !== "race")
    into.append(nameForm(me, () => showPlaces().catch(failed)));
  await showPlaces().catch(failed);
}

/** The form, shown at a first win, with the name that others will see. @param {Me} me @param {() => unknown} changed */
function nameForm(me, changed) {
  const { element, input, complain } = field(t("game.name"), {
    value: me.name,
    autocomplete: "off",
  });
  /** @param {MeChange} change */
  const save = async (change) => {
    try {
      const saved = await api("PATCH", "/me", change);
      complain("");
      if (change.name) input.value = saved.name;
      announce(t("game.name.saved"));
      changed();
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
