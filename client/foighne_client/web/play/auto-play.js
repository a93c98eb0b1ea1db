// The moves that the page makes for the player: safe cards home, and auto-finish.

import { settings } from "../shell/settings.js";

/** Long enough to see each card leave. */
const STEP_MS = 160;

/** @param {import("./screen.js").Screen} screen */
export function startAutoPlay({ game, table, controller, signal }) {
  let timer = 0;
  /** Whether the latest action was the player's move here. After an undo, nothing moves by itself. */
  let following = false;
  /** Whether a right click is still sending cards home. */
  let asked = false;

  function step() {
    if (signal.aborted || !following || !controller.canPlay) return;
    // A card must not leave from under the player's hand.
    if (controller.picked || table.element.matches(":active")) return schedule();
    if (settings.autoFinish && game.view.can_finish) {
      following = false;
      return game.finish();
    }
    const move = (settings.autoHome || asked) && game.safeMove();
    if (move) game.move(move, true);
    else if (!game.unsaved) asked = false;
  }

  function schedule() {
    clearTimeout(timer);
    timer = setTimeout(step, STEP_MS);
  }

  const stop = game.subscribe(({ cause, elsewhere }) => {
    if (cause !== "sync" && cause !== "face") following = cause === "move" && !elsewhere;
    asked &&= following;
    if (following && (settings.autoHome || settings.autoFinish || asked)) schedule();
  });
  signal.addEventListener("abort", stop);

  // A long press by finger also opens the context menu, so that event alone does not mean a mouse.
  let byMouse = false;
  table.element.addEventListener(
    "pointerdown",
    ({ pointerType }) => {
      byMouse = pointerType === "mouse";
    },
    { capture: true },
  );
  table.element.addEventListener("contextmenu", (event) => {
    if (!byMouse) return;
    event.preventDefault();
    const move = controller.canPlay && !controller.picked && game.safeMove();
    if (!move) return;
    asked = true;
    game.move(move);
  });
}
