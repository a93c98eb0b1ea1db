// Handing a shared device to the next player, with the last one's moves saved and nothing left.

import { client } from "../../games/client.js";
import { UNSENT } from "../../games/online.js";
import { PREFIX, storedNames } from "../../games/storage.js";
import { randomHex } from "../../net/connection.js";
import { mayAbandon } from "../../play/dealing.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { storeSettings } from "../../shell/settings.js";
import { whileSlow } from "../../shell/slow.js";
import { language, t } from "../../shell/text.js";
import { leaveFor, STAY_OFFLINE_MS, setMark } from "../../shell/turns.js";
import { describeLoss } from "../players/data.js";
import { nullIfSignedOut, signedIn, signOut } from "../players/leaving.js";

/** @import { Me } from "../../generated/wire" */

const POLL_MS = 50;
/** How long saving may take before the player is told why nothing has happened. */
const QUIET_MS = 1000;

let switching = false;

/** Signs out, and goes to the page for the next player's code. @param {string} [next] a race or an invitation to come back to */
export async function switchPlayer(next) {
  if (switching) return;
  switching = true;
  try {
    const me = await waitFor(signedIn());
    if (!(await mayLeave(me))) return;
    await waitFor(signOut(me)).catch(nullIfSignedOut);
    startAfresh(next ? `/login?${new URLSearchParams({ next })}` : "/login", me?.id);
  } catch (error) {
    await openDialog({
      title: t("classes.switch.failed"),
      body: h("p", {}, refusalText(error)),
      actions: [{ label: t("menu.close"), focus: true }],
    }).closed;
  } finally {
    switching = false;
  }
}

/**
 * Shows a dialog while a request is slow, so that the next player does not play on as the last.
 * @template Result
 * @param {Promise<Result>} request
 */
function waitFor(request) {
  /** @type {ReturnType<typeof openDialog> | undefined} */
  let dialog;
  return whileSlow(request, (slow) => {
    if (slow) dialog = openDialog({ title: t("shell.switch"), body: h("p", {}, t("parts.slow")) });
    else dialog?.close();
  });
}

/**
 * Saves a player's moves. Asks first if they would have no way back, or would lose a game by it.
 * @param {Me | null} me
 */
export async function mayLeave(me) {
  if (!me) return true;
  await client.start();
  const body = me.recoverable ? "" : await describeLoss(me);
  const question = { title: t("account.use.ask"), body, yes: t("shell.switch"), danger: true };
  // An offline game exists only in this browser, so it is closed and counted as it stands.
  const offline = client.game?.view.kind === "offline" ? client.game : null;
  if (!(await (body ? confirm(question) : mayAbandon([offline], question.yes)))) return false;
  await client.backOnline();
  return saveMoves(me.name);
}

/**
 * Clears all that the last player has stored here but the language, and loads a page.
 * @param {string} url
 * @param {string} [leaver] that player's id, unless they had been signed out from elsewhere
 */
export function startAfresh(url, leaver) {
  client.forget(STAY_OFFLINE_MS, leaver);
  try {
    for (const storage of [localStorage, sessionStorage])
      for (const key of Object.keys(storage))
        if (key.startsWith("foighne.") && !key.startsWith(PREFIX)) storage.removeItem(key);
  } catch {
    // Storage is blocked, so it holds nothing.
  }
  storeSettings({ language });
  setMark(randomHex(8));
  leaveFor(url);
}

/** Waits for the server to have every tab's moves. False if the player calls it off. @param {string} name */
async function saveMoves(name) {
  /** @type {boolean | undefined} */
  let answer;
  /** @type {ReturnType<typeof openDialog> | undefined} */
  let dialog;
  const timer = setTimeout(() => {
    dialog = openDialog({
      title: t("classes.switch.saving"),
      body: h("p", {}, t("classes.switch.saving.body", { name })),
      actions: [
        { label: t("game.keepPlaying"), focus: true },
        { label: t("classes.switch.anyway"), kind: "danger", run: () => (answer = true) },
      ],
    });
    dialog.closed.then(() => (answer ??= false));
  }, QUIET_MS);
  while (answer === undefined && hasUnsaved()) await new Promise((go) => setTimeout(go, POLL_MS));
  answer ??= true;
  clearTimeout(timer);
  dialog?.close();
  return answer;
}

function hasUnsaved() {
  const isQueued = client.game?.unsaved || storedNames().some((name) => name.startsWith(UNSENT));
  return isQueued || client.uploads.some(({ refusal }) => !refusal);
}
