// Signing out, exporting the player's data, and erasing it.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { playedIn } from "../../play/dealing.js";
import { toggle } from "../../shell/controls.js";
import { confirm } from "../../shell/dialog.js";
import { h, icon } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { isShared, setMark } from "../../shell/turns.js";
import { DOWNLOAD_ICON, panel } from "../parts/blocks.js";
import { createStatusLine } from "../parts/status-line.js";
import { startExport } from "./export.js";
import { erase, signOut } from "./leaving.js";

/** @import { Me } from "../../generated/wire" */

/** Whether the player leads a group. @param {string} player @param {{leader: {id: string}}[]} groups */
const isLeader = (player, groups) => groups.some(({ leader }) => leader.id === player);

/** A warning of what this browser would lose by switching player, or "". @param {Me} me */
export async function describeLoss({ id, name, recoverable }) {
  const [{ games }, { groups }, { races }] = await Promise.all([
    api("GET", "/me/games", { limit: 1 }),
    api("GET", "/me/groups"),
    api("GET", "/me/races"),
  ]);
  const belongs = isLeader(id, groups) ? "groups.stake.lost" : "account.stake.member";
  const { game, uploads } = client;
  const offline = game?.view.kind === "offline" && game.view.status === "playing" && playedIn(game);
  return [
    games.length > 0 && t(recoverable ? "account.stake.kept" : "account.stake.lost", { name }),
    groups.length + races.length > 0 && !recoverable && t(belongs, { name }),
    (offline || uploads.length > 0) && t("account.stake.offline"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Me} me @param {(message: string, leaver: string) => Promise<void>} onPlayerChanged */
export function signOutPanel(me, onPlayerChanged) {
  const statusLine = createStatusLine();
  const askToSignOut = async () => {
    const loss = await describeLoss(me);
    const body = `${t("account.signOut.then")} ${loss}`;
    const danger = Boolean(loss) && !me.recoverable;
    if (
      !(await confirm({ title: t("account.signOut.ask"), body, yes: t("account.signOut"), danger }))
    )
      return;
    await signOut(me);
    await onPlayerChanged(t("account.signOut.done"), me.id);
  };
  return panel(
    t("account.shared"),
    h("p", { class: "soft" }, t("account.shared.body")),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: () => statusLine.attempt(askToSignOut) }, t("account.signOut")),
    ),
    statusLine.element,
    toggle(
      t("classes.shared"),
      isShared(),
      (on) => setMark(on ? "" : null),
      t("classes.shared.detail"),
    ),
  );
}

/** @param {Me} me @param {(message: string, leaver: string) => Promise<void>} onPlayerChanged */
export function dataPanel(me, onPlayerChanged) {
  const statusLine = createStatusLine();
  const download = async () => {
    await startExport();
    return t("account.export.started");
  };
  const askToErase = async () => {
    const { groups } = await api("GET", "/me/groups");
    const leading = isLeader(me.id, groups) ? ` ${t("groups.stake.erased")}` : "";
    const body = t("account.erase.body", { name: me.name }) + leading;
    if (
      !(await confirm({
        title: t("account.erase.ask"),
        body,
        yes: t("account.erase"),
        danger: true,
      }))
    )
      return;
    await erase(me);
    await onPlayerChanged(t("account.erase.done"), me.id);
  };
  return panel(
    t("account.data"),
    !me.managed && h("p", { class: "soft" }, t("account.data.body")),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { onclick: () => statusLine.attempt(download) },
        icon(DOWNLOAD_ICON),
        t("account.export"),
      ),
      !me.managed &&
        h(
          "button",
          { class: "risky", onclick: () => statusLine.attempt(askToErase) },
          t("account.erase"),
        ),
    ),
    statusLine.element,
  );
}
