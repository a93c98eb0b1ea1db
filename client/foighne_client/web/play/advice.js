// Hints, and "Can I still win?".

import { confirm } from "../shell/dialog.js";
import { refusalText } from "../shell/refusals.js";
import { t } from "../shell/text.js";
import { describeMove } from "../table/names.js";

/** @import { HintAnswer } from "../games/types" */
/** @import { Screen } from "./screen.js" */

const QUICK_MS = 400;
/** @type {WeakSet<Screen>} */
const asking = new WeakSet();

/** @param {Screen} screen @param {"move" | "verdict"} want */
export async function advise(screen, want) {
  const { game, tray, hand, table, signal } = screen;
  if (!hand.free || asking.has(screen)) return;
  if (!game.view.can_hint) return tray.say(t("game.noHints"));
  const { assisted, ranked, unranked_because } = game.view;
  // A seeded game is practice, yet it has a board of its own to lose.
  if (!assisted && (ranked || unranked_because === "practice")) {
    const question = { title: t("game.assist"), body: t("game.assist.body") };
    const yes = t(want === "move" ? "game.assist.hint" : "game.assist.verdict");
    if (!(await confirm({ ...question, yes, no: t("game.keepPlaying") }))) return;
  }
  asking.add(screen);
  const slow = setTimeout(() => tray.say(t("game.thinking")), QUICK_MS);
  try {
    const answer = await game.hint(want);
    if (signal.aborted || game.unsaved) return;
    table.mark(answer.move);
    tell(screen, answer);
  } catch (error) {
    const movedOn = /** @type {{code?: string}} */ (error).code === "stale";
    tray.say(!movedOn && refusalText(error, "game.hint"));
  } finally {
    clearTimeout(slow);
    asking.delete(screen);
  }
}

/** @param {Screen} screen @param {HintAnswer} answer */
function tell({ game, tray, options }, { verdict, move, back, winnable_at }) {
  if (move) {
    const key = verdict === "winnable" ? "game.hint" : "game.guess";
    return tray.say(t(key, { move: describeMove(move) }));
  }
  if (verdict !== "unwinnable") return tray.say(t(`game.${verdict}`));
  const stay = { label: t("game.keepPlaying"), run() {} };
  if (back === "winnable" && typeof winnable_at === "number") {
    const count = game.view.moves - winnable_at;
    const goBack = { label: t("game.takeMeBack"), run: () => game.undo(winnable_at) };
    return tray.say(t("game.lostSince", { count }), [goBack, stay]);
  }
  const deal = options.dealer ? [{ label: t("play.deal"), run: options.dealer.deal }] : [];
  tray.say(t(back === "unwinnable" ? "game.neverWinnable" : "game.unwinnable"), [...deal, stay]);
}
