// A win: the cascade, and then the result.

import { api } from "../net/api.js";
import { announce } from "../shell/announcer.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h, icon } from "../shell/dom.js";
import { formatDuration, formatNumber, speakDuration } from "../shell/format.js";
import { WAYS_TO_PLAY } from "../shell/links.js";
import { navigate } from "../shell/router.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { cascade } from "../table/cascade.js";
import { animationScale } from "../table/sprite.js";
import { canChallenge, challengeButton } from "./challenge.js";
import { postponedDeals } from "./dealing.js";
import { openDetails } from "./details.js";
import { introduction } from "./introduction.js";
import { personalNews, placeNews } from "./news.js";
import { fetchToday } from "./today.js";

/** @import { GameView } from "../generated/wire" */
/** @import { Screen } from "./screen.js" */

const DIALOG_DELAY_MS = 1400;
const NEWS_WAIT_MS = 600;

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
export async function openResult({ game, options, messages, signal }) {
  const { view } = game;
  const { newGame, isChallenge } = options;
  if (signal.aborted) return;
  if (options.showResult) return void options.showResult();
  // The dialog waits briefly for its news, so that its buttons do not move under a finger.
  const summary = createSummary(view, Boolean(newGame));
  const [part] = await Promise.all([
    options.win?.(view),
    Promise.race([summary.ready, new Promise((resolve) => setTimeout(resolve, NEWS_WAIT_MS))]),
  ]);
  if (signal.aborted || document.querySelector("dialog[open]")) return;
  const raceMs = part?.raceMs ?? null;
  const [played, ranked] = [view.elapsed_ms, view.ranked_ms].map(formatDuration);
  const why = view.off_boards_because ?? view.unranked_because;
  const notes = [
    raceMs !== null && t("race.time.how"),
    why && !(why === "practice" && isChallenge) && t(`game.unranked.${why}`),
    raceMs === null &&
      played !== ranked &&
      view.boards.length > 0 &&
      t("game.rankedTime", { time: ranked }),
    view.repeat && t("game.repeated"),
  ];
  const postponed = postponedDeals.get(game);
  const next = postponed
    ? { label: t("game.seed.onward"), run: () => navigate(postponed) }
    : newGame && { label: t("play.deal"), run: newGame.deal };
  const challenge = canChallenge(view) && !isChallenge && challengeButton(view);
  if (challenge) summary.offers.prepend(challenge);
  const { closed } = openDialog({
    title: t("game.congratulations"),
    kind: "win",
    body: [
      // A challenge's result has its own time, which counts pauses, and two would be confusing.
      !(isChallenge && part?.body) && headline(view, raceMs),
      view.kind === "race" ? [part?.body, summary.news] : [summary.news, part?.body],
      notes.map((note) => note && h("p", { class: "soft" }, note)),
      summary.rest,
      summary.offers,
      h("p", { class: "links" }, afterWinLinks(view)),
    ],
    actions: part?.actions ?? (next && [{ ...next, kind: "primary", focus: true }]),
  });
  // "See the result" would compete with the dialog's button. It stays there to take the focus back.
  messages.element.style.opacity = "0";
  closed.then(() => messages.element.style.removeProperty("opacity"));
  summary.ready.then(() => {
    const news = [...summary.news.children].map((item) => item.textContent).join(". ");
    // The timeout puts this after the cheer, which `celebrate` may have yet to announce.
    if (news) setTimeout(() => summary.news.isConnected && announce(news));
  });
}

/** The time, large, with the moves under it. @param {GameView} view @param {number | null} raceMs */
function headline({ elapsed_ms, moves, score }, raceMs) {
  return h(
    "p",
    { class: "headline" },
    h("span", { class: "unseen" }, t(raceMs === null ? "play.time" : "race.time"), " "),
    h("b", {}, formatDuration(raceMs ?? elapsed_ms)),
    " ",
    t("format.moves", { count: moves }),
    settings.showScore && ` · ${t("play.score")} ${formatNumber(score)}`,
  );
}

/** The lesser things to do after a win. The dialog's one button is the main thing. @param {GameView} view */
function afterWinLinks(view) {
  const replayable = view.seed && view.kind !== "offline";
  return [
    replayable && h("a", { href: `/replay/${view.id}` }, t("game.replay")),
    h("button", { onclick: () => openDetails(view) }, t("game.details")),
  ];
}

/**
 * The parts of the result that need the server. They fill in as it answers.
 * @param {GameView} view
 * @param {boolean} casual false for a daily deal or a race, which show their own places
 */
function createSummary(view, casual) {
  const news = h("ul", { class: "news" });
  const [note, name] = [h("p", { class: "soft" }), h("div")];
  const offers = h("div", { class: "offers" });

  async function showNews() {
    const [personal, place] = await Promise.all([
      personalNews(view),
      casual ? placeNews(view) : null,
    ]);
    fill(
      news,
      [...personal, place?.link].map((item) => item && h("li", {}, item)),
    );
    fill(note, place?.note);
  }

  async function showName() {
    if (!view.boards.length || view.kind === "race") return;
    const me = await api("GET", "/me").catch(() => null);
    if (me && !me.introduced) fill(name, introduction(me, showNews));
  }

  async function showDaily() {
    const today = casual && (await fetchToday());
    if (!today) return;
    const detail = h("small", {}, today.text || t("daily.invite"));
    const words = h("span", {}, t(today.won ? "shell.daily" : "daily.play"), " ", detail);
    offers.append(h("a", { class: "today", href: "/daily" }, icon(WAYS_TO_PLAY.daily), words));
  }

  const ready = Promise.all([showNews(), showName(), showDaily()]);
  return { news, rest: [note, name], offers, ready };
}
