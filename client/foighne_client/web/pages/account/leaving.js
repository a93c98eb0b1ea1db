// Signing out, taking one's data away, and erasing it.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { playedIn } from "../../play/dealing.js";
import { confirm } from "../../shell/dialog.js";
import { h, icon } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { DOWNLOAD_ICON, panel } from "../parts/blocks.js";
import { saveJson } from "../parts/download.js";
import { createOutcome } from "../parts/outcome.js";

/** @import { Me } from "../parts/wire" */

const EXPORT_PATIENCE_MS = 120_000;

/** What would be lost if this browser stopped being this player; "" for nothing. @param {Me} me */
export async function atStake({ name, recoverable }) {
  const { games } = await api("GET", "/me/games?limit=1");
  const { game, uploads } = client;
  const offline = game?.view.kind === "offline" && game.view.status === "playing" && playedIn(game);
  return [
    games.length > 0 && t(recoverable ? "account.stake.kept" : "account.stake.lost", { name }),
    (offline || uploads.length > 0) && t("account.stake.offline"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Me} me @param {(message: string) => Promise<void>} startAfresh */
export function signOutPanel(me, startAfresh) {
  const outcome = createOutcome();
  const signOut = async () => {
    const loss = await atStake(me);
    const body = `${t("account.signOut.then")} ${loss}`;
    const danger = Boolean(loss) && !me.recoverable;
    if (
      !(await confirm({ title: t("account.signOut.ask"), body, yes: t("account.signOut"), danger }))
    )
      return;
    await api("POST", "/me/sign-out");
    await startAfresh(t("account.signOut.done"));
  };
  return panel(
    t("account.shared"),
    h("p", { class: "soft" }, t("account.shared.body")),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: () => outcome.attempt(signOut) }, t("account.signOut")),
    ),
    outcome.element,
  );
}

/** @param {Me} me @param {(message: string) => Promise<void>} startAfresh */
export function dataPanel(me, startAfresh) {
  const outcome = createOutcome();
  const download = async () => {
    saveJson(
      "foighne-export.json",
      await api("GET", "/me/export", null, { timeout: EXPORT_PATIENCE_MS }),
    );
    return t("parts.downloaded");
  };
  const erase = async () => {
    const body = t("account.erase.body", { name: me.name });
    if (
      !(await confirm({
        title: t("account.erase.ask"),
        body,
        yes: t("account.erase"),
        danger: true,
      }))
    )
      return;
    await api("DELETE", "/me");
    await startAfresh(t("account.erase.done"));
  };
  return panel(
    t("account.data"),
    h("p", { class: "soft" }, t("account.data.body")),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { onclick: () => outcome.attempt(download) },
        icon(DOWNLOAD_ICON),
        t("account.export"),
      ),
      h("button", { class: "risky", onclick: () => outcome.attempt(erase) }, t("account.erase")),
    ),
    outcome.element,
  );
}
