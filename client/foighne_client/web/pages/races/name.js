// The name under which the player races. On a shared computer they may have to switch player.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { field } from "../../shell/controls.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { t } from "../../shell/text.js";
import { describeLoss } from "../players/data.js";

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
  /** Saves the name if it has changed. Resolves with false if it is refused. */
  const save = async () => {
    try {
      if (input.value !== saved) show((await api("PATCH", "/me", { name: input.value })).name);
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
  const notMe = async () => {
    if (!(await mayLeavePlayer())) return;
    await api("POST", "/me/sign-out");
    await client.forget();
    const { name } = await api("GET", "/me");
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
  return { element: h("div", { class: "with-button" }, element, button), save };
}

/** Asks to confirm if signing out would lose results or a game. */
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

/** @param {string} name */
export function openRenaming(name) {
  const { element, input, save } = nameField(name);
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
