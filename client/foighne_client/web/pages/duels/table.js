// A duel on the table, beside the opponent's recording.

import { DUEL_MINUTES } from "../../generated/constants.js";
import { offerToFinish } from "../../play/dealing.js";
import { createPlayScreen } from "../../play/screen.js";
import { confirm } from "../../shell/dialog.js";
import { formatDuration } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { cardsHome } from "../parts/cards-home.js";
import { createOpponent } from "../parts/opponent.js";
import { labelledName } from "../parts/player-name.js";
import { createRankedClock } from "../parts/recording.js";
import { formatRating, opponentOf } from "./duel.js";
import { openDuelResult } from "./result.js";
import { newsAt, outcomeOnEnding } from "./standing.js";

/** @import { Game } from "../../games/types" */
/** @import { Duel } from "../../generated/wire" */

const END_ICON = "M6 6l12 12M18 6 6 18";

/** @param {Game} game @param {Duel} duel */
export function duelTable(game, duel) {
  const theirs = duel.opponent_score;
  const name = labelledName(opponentOf(duel));
  const opponent = createOpponent(game, opponentOf(duel), duel.progress);
  const rankedMs = createRankedClock();
  const hasMoved = () => rankedMs(game.view) !== null;

  async function askToEnd() {
    if (game.view.can_finish) return offerToFinish(game);
    const outcome = hasMoved() ? outcomeOnEnding(cardsHome(game.view), theirs) : "unmoved";
    const [title, body] = [t("duel.end.ask"), t(`duel.end.${outcome}`, { name })];
    const [yes, no] = [t("duel.end"), t("game.keepPlaying")];
    if (await confirm({ title, body, yes, no, danger: outcome !== "won" })) game.resign();
  }

  const end = { label: t("duel.end"), run: askToEnd };
  const menu = () => [
    opponent.menuEntry,
    { ...end, icon: END_ICON, disabled: game.view.status !== "playing" },
  ];
  const showResult = () => openDuelResult(screen);
  const title = t("shell.duel");
  const screen = createPlayScreen(game, {
    title,
    side: opponent.element,
    menu,
    giveUp: askToEnd,
    showResult,
  });
  opponent.start(screen.signal);

  /** @type {Set<string>} */
  const told = new Set();
  function tellNews() {
    const ms = rankedMs(game.view);
    if (ms === null || game.view.status !== "playing") return;
    const news = newsAt(ms, DUEL_MINUTES * 60_000, cardsHome(game.view), theirs).filter(
      (n) => !told.has(n),
    );
    for (const each of news) told.add(each);
    const latest = news.at(-1);
    if (!latest) return;
    const text = t(`duel.news.${latest}`, { name, time: formatDuration(theirs.time_ms) });
    screen.say(text, latest === "beaten" ? [end] : []);
  }

  // After a win, the play screen shows the result itself, once the cascade has run.
  let isResultDue = game.view.status !== "won";
  function update() {
    const { status } = game.view;
    const rating = formatRating(duel.opponent.rating);
    const waiting = status === "playing" && !hasMoved();
    screen.messages.banner("duel", waiting && t("duel.opening", { name, rating }));
    if (status !== "playing") screen.say(false);
    if (status !== "abandoned" || game.unsaved || !isResultDue) return;
    isResultDue = false;
    showResult();
  }

  const timer = setInterval(tellNews, 1000);
  screen.signal.addEventListener("abort", () => clearInterval(timer));
  screen.signal.addEventListener("abort", game.subscribe(update));
  update();
  if (game.view.status === "won") showResult();
  // The piles can take the focus only once a frame has laid them out.
  else if (isResultDue) requestAnimationFrame(() => setTimeout(() => screen.table.focus("stock")));
  return screen;
}
