// Dialogs for a loss that the player did not cause, and would not otherwise see. Those of the kind
// "loss" stay open when the page behind them changes, which the same event often causes.

import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { navigate } from "../shell/router.js";
import { t } from "../shell/text.js";
import { isShared } from "../shell/turns.js";

/** @param {import("../games/types").Notice} notice */
export function showNotice(notice) {
  /** @type {import("../shell/dialog.js").Action} */
  const done = { label: t("game.notice.ok"), kind: "primary", focus: true };
  if (notice.type === "movesLost") {
    openDialog({
      title: t("game.movesLost", { count: notice.count }),
      kind: "loss",
      body: h("p", {}, t(notice.sharedTime ? "game.movesLost.late" : "game.movesLost.ended")),
      actions: [done],
    });
  } else {
    const useCode = isShared()
      ? { label: t("classes.login.link"), run: () => navigate("/login") }
      : { label: t("game.playerLost.useCode"), run: () => navigate("/account") };
    openDialog({
      title: t("game.playerLost"),
      kind: "loss",
      body: h("p", {}, t("game.playerLost.body", { name: notice.name })),
      actions: [useCode, done],
    });
  }
}
