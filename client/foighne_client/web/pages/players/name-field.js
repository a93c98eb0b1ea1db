// The name under which the player joins a race or a group. On a shared computer they may have to
// switch player.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { field } from "../../shell/controls.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { t } from "../../shell/text.js";
import { switchPlayer } from "../classes/switching.js";
import { describeLoss } from "./data.js";
import { signedIn, signOut } from "./leaving.js";

/** @param {string} name */
function nameField(name) {
  const { element, input, complain } = field(t("race.name"), { value: name, autocomplete: "off" });
  let saved = name;
  /** @param {string} known */
  const show = (known) => {
    saved = known;
    input.value = known;
    complain("");
  };
  /**
   * Saves the name if it has changed. Resolves with false if it is refused or called off.
   * @param {(typed: string) => Promise<boolean>} [mayRename]
   */
  const save = async (mayRename) => {
    const typed = input.value;
    if (typed === saved) return true;
    try {
      if (mayRename && !(await mayRename(typed))) return false;
      show((await client.changeMe({ name: typed })).name);
      return true;
    } catch (error) {
      complain(refusalText(error));
      return false;
    }
  };
  return { element, input, complain, show, save };
}

/** The name field, with a "Not me" button that signs out and starts a new player. */
export function createNameField() {
  const { element, input, complain, show, save } = nameField(client.player?.name ?? "");
  input.readOnly = client.isManaged;
  const notMe = async () => {
    if (client.isManaged) return switchPlayer(location.pathname);
    if (!(await mayLeavePlayer())) return;
    const { name } = await becomeNewPlayer();
    show(name);
    announce(t("race.notMe.done", { name }));
    input.focus();
    input.select();
  };
  const onclick = () => notMe().catch((error) => complain(refusalText(error)));
  const button = h("button", { type: "button", onclick }, t("race.notMe"));
  // The name in the `hello` frame is stale if another page has changed it since.
  const first = input.value;
  api("GET", "/me").then(
    ({ name }) => input.value === first && name !== first && show(name),
    () => {},
  );
  return {
    element: h("div", { class: "with-button" }, element, button),
    input,
    save: () => save(askWhoTyped),
  };
}

async function becomeNewPlayer() {
  const me = await signedIn();
  if (me) await signOut(me);
  await client.forget(0, me?.id);
  return api("GET", "/me");
}

/**
 * Another name may mean another person, so ask before renaming a player who has a past. Someone
 * new gets a player of their own. Resolves with false if neither answer is given.
 * @param {string} typed
 */
async function askWhoTyped(typed) {
  const me = await api("GET", "/me");
  // A blank name is about to be refused, and a change of capitals is the same person's.
  if (["", me.name.toLowerCase()].includes(typed.trim().toLowerCase())) return true;
  const loss = await describeLoss(me);
  if (!loss && !me.recoverable) return true;
  /** @type {boolean | undefined} */
  let isSame;
  /** @param {boolean} answer */
  const choose = (answer) => () => {
    isSame = answer;
  };
  await openDialog({
    title: t("race.same.ask", { name: me.name }),
    body: [
      h("p", {}, t("race.same.body", { name: me.name, typed })),
      loss && h("p", { class: "soft" }, loss),
    ],
    actions: [
      { label: t("race.same.no"), run: choose(false) },
      { label: t("race.same.yes"), run: choose(true) },
    ],
  }).closed;
  if (isSame === false) await becomeNewPlayer();
  return isSame !== undefined;
}

/** Asks to confirm if signing out would lose anything. */
async function mayLeavePlayer() {
  const me = await api("GET", "/me");
  const body = await describeLoss(me);
  if (!body) return true;
  return confirm({
    title: t("race.notMe.ask"),
    body,
    yes: t("race.notMe.yes"),
    danger: !me.recoverable,
  });
}

export async function openRenaming() {
  const { element, input, save } = nameField((await api("GET", "/me")).name);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await save()) close();
  };
  const button = h("button", { class: "primary" }, t("race.rename.save"));
  const body = h("form", { class: "with-button", onsubmit }, element, button);
  const { close } = openDialog({ title: t("race.rename"), body });
  input.focus();
  input.select();
}
