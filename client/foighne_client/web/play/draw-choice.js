import { choice } from "../shell/controls.js";
import { t } from "../shell/text.js";

/** @import { Draw } from "../generated/wire" */

/** The choice between draw 1 and draw 3. @param {Draw} chosen @param {(draw: Draw) => unknown} choose */
export function chooseDraw(chosen, choose) {
  /** @type {[Draw, string][]} */
  const modes = [
    [1, t("shell.draw1")],
    [3, t("shell.draw3")],
  ];
  return choice(t("play.draw"), modes, chosen, choose);
}
