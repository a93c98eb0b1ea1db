// What the menu offers for the game on the table.

import { announce } from "../shell/announcer.js";
import { confirm } from "../shell/dialog.js";
import { t } from "../shell/text.js";
import { askToGiveUp } from "./dead-end.js";
import { askForSeed, playedIn } from "./dealing.js";
import { openDetails } from "./details.js";
import { askForHint } from "./hints.js";
import { readTable } from "./read-aloud.js";

/**
 * @param {import("./screen.js").Screen} screen
 * @returns {import("../shell/bar.js").MenuAction[]}
 */
export function gameMenu(screen) {
  const { game, controller, table, options } = screen;
  const { can_hint, can_undo, kind } = game.view;
  async function askToRestart() {
    const [title, body] = [t("game.restart.ask"), t("game.restart.body")];
    if (await confirm({ title, body, yes: t("game.restart"), no: t("game.keepPlaying") }))
      game.restart();
  }
  const entries = [
    {
      label: t("game.restart"),
      icon: "M5 5v5h5M5.5 10A7.5 7.5 0 1 1 5 14",
      run: askToRestart,
      disabled: !(controller.canPlay && can_undo),
    },
    can_hint &&
      kind !== "offline" && {
        label: t("game.canIWin"),
        icon: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.8-1.8 1.5-1.8 3M12 18.5v.5",
        run: () => askForHint(screen, "verdict"),
        disabled: !controller.canPlay,
      },
    options.newGame && {
      label: t("game.resign"),
      icon: "M13 4H5v16h8M10 12h10M17 8.5l3.5 3.5-3.5 3.5",
      run: () => askToGiveUp(screen),
      disabled: !(controller.canPlay && playedIn(game)),
    },
    options.newGame && {
      label: t("game.seed"),
      icon: "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15",
      run: askForSeed,
    },
    {
      label: t("game.details"),
      icon: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 11v5M12 7.5V8",
      run: () => openDetails(game.view),
    },
    {
      label: t("game.read"),
      icon: "M4 10v4h3l5 4V6l-5 4ZM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
      run: () => announce(readTable(table)),
    },
  ];
  return [...(options.menu?.() ?? []), ...entries.flatMap((entry) => (entry ? [entry] : []))];
}
