// Who is about to race: on a shared computer it may not be who the browser thinks.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { field } from "../../shell/controls.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { t } from "../../shell/text.js";
import { atStake } from "../account/leaving.js";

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
  /** Says whether the name in the field is now the player's. */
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

/** The player's name, to keep, to change or to disown. */
export function createIdentity() {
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
  // The hello's name is stale if it has been changed on another page since.
  const first = input.value;
  api("GET", "/me").then(
    ({ name }) => input.value === first && name !== first && show(name),
    () => {},
  );
  return { element: h("div", { class: "with-button" }, element, button), save };
}

/** Asks first, if there are results or a game that this browser would lose its hold on. */
async function mayLeavePlayer() {
  const me = await api("GET", "/me");
  const body = await atStake(me);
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
