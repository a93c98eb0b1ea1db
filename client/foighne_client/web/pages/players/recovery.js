// The code that brings a player to another browser.

import { api, Refusal } from "../../net/api.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h, icon } from "../../shell/dom.js";
import { copyField, publicUrl } from "../../shell/share.js";
import { t } from "../../shell/text.js";
import { DOWNLOAD_ICON, panel } from "../parts/blocks.js";
import { saveFile } from "../parts/download.js";
import { shortForm, VERBATIM } from "../parts/form.js";
import { createStatusLine } from "../parts/status-line.js";
import { describeLoss } from "./data.js";

/** @import { Me } from "../../generated/wire" */

/** @param {Me} me */
export function codePanel(me) {
  const statusLine = createStatusLine("account");
  const state = h("p");
  const show = () => {
    state.textContent = t(me.recoverable ? "account.code.has" : "account.code.none");
    button.textContent = t(me.recoverable ? "account.code.renew" : "account.code.make");
    button.classList.toggle("primary", !me.recoverable);
  };
  const make = async () => {
    const question = {
      title: t("account.code.renew.ask"),
      body: t("account.code.renew.body"),
      yes: t("account.code.renew"),
    };
    // Another tab or device may have made a code since this page was drawn.
    Object.assign(me, await api("GET", "/me"));
    show();
    if (me.recoverable && !(await confirm(question))) return;
    const address = await publicUrl("/account");
    // The code is shown before it is saved, so whichever reply is lost, one that works was seen.
    const { code, draft } = await api("POST", "/me/recovery-code/draft");
    const saveCode = async () => {
      await api("PUT", "/me/recovery-code", { draft });
      me.recoverable = true;
      show();
    };
    const saved = await showCode(code, me.name, address, saveCode);
    if (!saved) throw new Refusal({ code: "offline", reason: "code", message: "Not confirmed." });
  };
  const button = h("button", { onclick: () => statusLine.attempt(make) });
  show();
  return panel(
    t("account.code"),
    h("p", { class: "soft" }, t("account.code.body")),
    state,
    h("div", { class: "row" }, button),
    statusLine.element,
  );
}

/**
 * Shows a code and saves it. Once the dialog has closed, says whether the server confirmed that.
 * @param {string} code
 * @param {string} name
 * @param {string} address where it is used
 * @param {() => Promise<void>} saveCode
 */
async function showCode(code, name, address, saveCode) {
  const note = new Blob([t("account.code.file", { name, code, address }), "\n"], {
    type: "text/plain;charset=utf-8",
  });
  const onclick = () => saveFile("foighne.txt", note);
  const statusLine = createStatusLine();
  const trySaving = async () => {
    retry.hidden = true;
    statusLine.say(t("account.code.saving"));
    const saved = await saveCode().then(
      () => true,
      () => false,
    );
    retry.hidden = saved;
    if (saved) statusLine.say(t("account.code.saved"));
    else statusLine.say(t("account.code.unsaved"), "bad");
    return saved;
  };
  const tryAgain = () => {
    saving = trySaving();
  };
  const retry = h("button", { onclick: tryAgain }, t("shell.retry"));
  const { closed } = openDialog({
    title: t("account.code.yours"),
    kind: "recovery",
    body: [
      h("p", {}, t("account.code.once")),
      copyField(t("account.code"), code),
      h("button", { onclick }, icon(DOWNLOAD_ICON), t("account.code.save")),
      statusLine.element,
      retry,
    ],
    actions: [{ label: t("menu.done"), kind: "primary" }],
  });
  let saving = trySaving();
  await closed;
  return saving;
}

/** @param {Me} me @param {(message: string, leaver?: string) => Promise<void>} onPlayerChanged */
export function recoverPanel(me, onPlayerChanged) {
  /** @param {string} code */
  const recover = async (code) => {
    if (!code.trim())
      throw new Refusal({ code: "bad_request", reason: "no_code", message: "No code." });
    const loss = await describeLoss(me);
    const question = {
      title: t("account.use.ask"),
      body: loss,
      yes: t("account.use.yes"),
      danger: !me.recoverable,
    };
    if (loss && !(await confirm(question))) return;
    const { id, name } = await api("POST", "/players/recover", { code });
    await onPlayerChanged(t("account.use.done", { name }), id === me.id ? undefined : me.id);
  };
  const input = { ...VERBATIM, autocapitalize: "characters", placeholder: "XXXX-XXXX-XXXX-XXXX" };
  return panel(
    t("account.use"),
    h("p", { class: "soft" }, t("account.use.body")),
    shortForm(
      { label: t("account.use.label"), button: t("account.use.go"), input, topic: "account" },
      recover,
    ),
  );
}
