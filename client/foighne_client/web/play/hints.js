// Hints, and "Can I still win?".

import { client } from "../games/client.js";
import { load } from "../games/storage.js";
import { confirm } from "../shell/dialog.js";
import { refusalText } from "../shell/refusals.js";
import { whileSlow } from "../shell/slow.js";
import { t } from "../shell/text.js";
import { cardName } from "../table/names.js";
import { adviceText, cardSymbol } from "./hint-words.js";

/** @import { HintFrame } from "../generated/wire" */
/** @import { Screen } from "./screen.js" */

const SLOW_AFTER_MS = 400;
const AGREE = { move: "game.assist.hint", verdict: "game.assist.verdict", back: "game.takeMeBack" };
/** @type {WeakSet<Screen>} */
const asking = new WeakSet();

/**
 * @param {Screen} screen
 * @param {"move" | "verdict" | "back"} request "back" asks for a verdict, and if the game is lost
 *   goes straight back to where it was not
 */
export async function askForHint(screen, request) {
  const { game, messages, controller, signal } = screen;
  const want = request === "move" ? "move" : "verdict";
  if (!controller.canPlay || asking.has(screen)) return;
  if (!game.view.can_hint) return messages.say(t("game.noHints"));
  const { assisted, ranked, unranked_because, kind } = game.view;
  if (kind === "offline" || client.connection !== "online") return withoutServer(screen, want);
  // A seeded game is unranked, but a hint would still keep it off its own deal's leaderboard.
  const unranks = !assisted && (ranked || unranked_because === "practice");
  const straightAway = request === "move" && hasNeverWon();
  if (unranks && !straightAway) {
    const question = { title: t("game.assist"), body: t("game.assist.body") };
    const yes = t(AGREE[request]);
    if (!(await confirm({ ...question, yes, no: t("game.keepPlaying") }))) return;
  }
  /** Unlike a brief notice, this one stays for as long as the wait. @param {boolean} slow */
  const sign = (slow) => {
    messages.say(false);
    messages.banner("notice", slow && t("game.thinking"));
  };
  asking.add(screen);
  try {
    const answer = await whileSlow(game.hint(want), sign, SLOW_AFTER_MS);
    if (signal.aborted || game.unsaved) return;
    if (request === "back") goBack(screen, answer);
    else showAnswer(screen, answer, unranks && straightAway ? t("hint.unranks") : "");
  } catch (error) {
    const { code, reason } = /** @type {{code?: string, reason?: string}} */ (error);
    if (code === "offline" || (reason === "no_solver" && want === "move"))
      withoutServer(screen, want);
    else messages.say(code !== "stale" && refusalText(error, "game.hint"));
  } finally {
    asking.delete(screen);
  }
}

/** A newcomer has no place on a leaderboard to lose, so is told with the hint and not asked first. */
function hasNeverWon() {
  const stats = load("stats");
  return Boolean(stats) && !stats.draw1.won && !stats.draw3.won;
}

/**
 * A simple hint. It uses only the face-up cards, so it does not cost the game its ranking.
 * @param {Screen} screen
 * @param {"move" | "verdict"} want
 */
function withoutServer(screen, want) {
  const { game, messages } = screen;
  // The rules list a card's targets only if this browser could load them.
  if (want === "verdict" || !game.targets("AS")) return messages.say(t("refusals.needs_server"));
  const [move, why] = game.suggest() ?? [];
  if (move && why && !game.view.stuck) showAdvice(screen, { move, why }, t("hint.simple"));
  else messages.say(t("hint.none"));
}

/** @param {Screen} screen @param {import("./hint-words.js").Advice} advice @param {string} remark */
function showAdvice({ game, messages, table }, advice, remark) {
  const [shown, spoken] = [cardSymbol, cardName].map((name) =>
    `${adviceText(advice, game.view, name)} ${remark}`.trim(),
  );
  table.mark(advice.move);
  messages.say(shown, [], spoken);
}

/** @param {Screen} screen @param {HintFrame} answer */
function goBack(screen, answer) {
  const { game, messages, table, signal } = screen;
  const { verdict, back, winnable_at } = answer;
  // The button that asked is about to be hidden.
  table.focus("stock");
  if (verdict === "winnable") return messages.say(t("game.noNeedToGoBack"));
  if (back !== "winnable" || typeof winnable_at !== "number") return showAnswer(screen, answer);
  const count = game.view.moves - winnable_at;
  // An undo clears the table's notice, so this one must wait for it.
  const stop = game.subscribe(({ view, cause }) => {
    const arrived = view.moves === winnable_at;
    if (arrived || cause === "refused") stop();
    if (arrived) messages.say(t("game.wentBack", { count }));
  });
  signal.addEventListener("abort", stop);
  game.undo(winnable_at);
}

/** @param {Screen} screen @param {HintFrame} answer @param {string} [remark] said after it */
function showAnswer(
  screen,
  { verdict, move, why, towards, peeked, back, winnable_at },
  remark = "",
) {
  const { game, messages, options, table } = screen;
  /** @param {string} text */
  const remarked = (text) => `${text} ${remark}`.trim();
  if (move && why)
    return showAdvice(screen, { move, why, towards }, remarked(peeked ? t("hint.peeked") : ""));
  table.mark(null);
  if (verdict === "unknown" && (game.view.variant ?? "standard") !== "standard")
    return messages.say(t("game.unknownWithHouseRules"));
  if (verdict !== "unwinnable") return messages.say(remarked(t(`game.${verdict}`)));
  const stay = { label: t("game.keepPlaying"), run() {} };
  if (back === "winnable" && typeof winnable_at === "number") {
    const count = game.view.moves - winnable_at;
    const take = { label: t("game.takeMeBack"), run: () => game.undo(winnable_at) };
    return messages.say(remarked(t("game.lostSince", { count })), [take, stay]);
  }
  const deal = options.newGame ? [{ label: t("play.deal"), run: options.newGame.deal }] : [];
  const lost = t(back === "unwinnable" ? "game.neverWinnable" : "game.unwinnable");
  messages.say(remarked(lost), [...deal, stay]);
}
