// Hints, and "Can I still win?".

import { confirm } from "../shell/dialog.js";
import { refusalText } from "../shell/refusals.js";
import { t } from "../shell/text.js";
import { describeMove } from "../table/names.js";

/** @import { HintFrame } from "../generated/wire" */
/** @import { Screen } from "./screen.js" */

const SLOW_AFTER_MS = 400;
/** @type {WeakSet<Screen>} */
const asking = new WeakSet();

/** @param {Screen} screen @param {"move" | "verdict"} want */
export async function askForHint(screen, want) {
  const { game, messages, controller, table, signal } = screen;
  if (!controller.canPlay || asking.has(screen)) return;
  if (!game.view.can_hint) return messages.say(t("game.noHints"));
  const { assisted, ranked, unranked_because } = game.view;
  // A seeded game is unranked, but a hint would still keep it off its own deal's leaderboard.
  if (!assisted && (ranked || unranked_because === "practice")) {
    const question = { title: t("game.assist"), body: t("game.assist.body") };
    const yes = t(want === "move" ? "game.assist.hint" : "game.assist.verdict");
    if (!(await confirm({ ...question, yes, no: t("game.keepPlaying") }))) return;
  }
  asking.add(screen);
  const slow = setTimeout(() => messages.say(t("game.thinking")), SLOW_AFTER_MS);
  try {
    const answer = await game.hint(want);
    if (signal.aborted || game.unsaved) return;
    table.mark(answer.move);
    showAnswer(screen, answer);
  } catch (error) {
    const movedOn = /** @type {{code?: string}} */ (error).code === "stale";
    messages.say(!movedOn && refusalText(error, "game.hint"));
  } finally {
    clearTimeout(slow);
    asking.delete(screen);
  }
}

/** @param {Screen} screen @param {HintFrame} answer */
function showAnswer({ game, messages, options }, { verdict, move, back, winnable_at }) {
  if (move) {
    const key = verdict === "winnable" ? "game.hint" : "game.guess";
    return messages.say(t(key, { move: describeMove(move) }));
  }
  if (verdict !== "unwinnable") return messages.say(t(`game.${verdict}`));
  const stay = { label: t("game.keepPlaying"), run() {} };
  if (back === "winnable" && typeof winnable_at === "number") {
    const count = game.view.moves - winnable_at;
    const goBack = { label: t("game.takeMeBack"), run: () => game.undo(winnable_at) };
    return messages.say(t("game.lostSince", { count }), [goBack, stay]);
  }
  const deal = options.newGame ? [{ label: t("play.deal"), run: options.newGame.deal }] : [];
  messages.say(t(back === "unwinnable" ? "game.neverWinnable" : "game.unwinnable"), [
    ...deal,
    stay,
  ]);
}
