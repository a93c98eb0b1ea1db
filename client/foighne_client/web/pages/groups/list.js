// "/groups": the groups that the player is in, typing the code of another, and making one.

import { GROUP_CODE_LENGTH } from "../../generated/constants.js";
import { api, Refusal } from "../../net/api.js";
import { field } from "../../shell/controls.js";
import { h, icon } from "../../shell/dom.js";
import { GROUP_ICON } from "../../shell/icons.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { panel } from "../parts/blocks.js";
import { shortForm, VERBATIM } from "../parts/form.js";
import { createStatusLine } from "../parts/status-line.js";
import { createNameField } from "../players/name-field.js";
import { groupFacts } from "./parts.js";

/** @import { GroupSummary } from "../../generated/wire" */

/** @param {import("../parts/async-view.js").AsyncView} content @param {AbortSignal} signal */
export function showList(content, signal) {
  content.load(
    () => Promise.all([api("GET", "/me/groups"), api("GET", "/me")]),
    ([{ groups }, me]) => [
      h("h1", {}, t("shell.groups")),
      h("p", { class: "lead" }, t("groups.lead")),
      groups.length > 0 &&
        h("ul", { class: "group-cards", "aria-label": t("groups.all") }, groups.map(card)),
      h("div", { class: "columns" }, codePanel(signal), !me.managed && makePanel(signal)),
    ],
  );
}

/** @param {GroupSummary} group */
function card(group) {
  const words = h("span", {}, h("bdi", {}, group.name), h("small", {}, groupFacts(group)));
  return h("li", {}, h("a", { href: `/groups/${group.id}` }, icon(GROUP_ICON), words));
}

/** @param {AbortSignal} signal */
function codePanel(signal) {
  const input = { ...VERBATIM, autocapitalize: "characters", class: "group-code-input" };
  const form = shortForm(
    { label: t("groups.code"), button: t("groups.find"), input, topic: "groups", primary: true },
    async (typed) => {
      const text = typed.normalize("NFKC");
      const linked = /\/join\/(\w+)/i.exec(text)?.[1];
      const code = (linked ?? text.replace(/[^\p{L}\p{N}]/gu, "")).toUpperCase();
      const reason =
        code.length !== GROUP_CODE_LENGTH ? "length" : /[01ILO]/.test(code) && "letters";
      if (reason) throw new Refusal({ code: "bad_request", reason, message: "That is no code." });
      // Checked here, so that a mistyped code stays in the field to be put right.
      await api("POST", "/groups/preview", { code });
      if (!signal.aborted) navigate(`/join/${code}`);
    },
  );
  return panel(t("groups.join.title"), h("p", { class: "soft" }, t("groups.join.where")), form);
}

/** @param {AbortSignal} signal */
function makePanel(signal) {
  const { element, input, complain } = field(t("groups.name"), { autocomplete: "off" });
  // Everyone who is invited sees who leads the group, and a guest's name says little.
  const identity = createNameField();
  /** The last try, and the groups that the player led before it. @type {{typed: string, led: string[]} | undefined} */
  let tried;
  const make = async () => {
    const typed = input.value;
    if (!(await identity.save())) return;
    // If an earlier reply was lost, the group exists already.
    const [{ groups }, me] = await Promise.all([api("GET", "/me/groups"), api("GET", "/me")]);
    const led = groups.filter(({ leader }) => leader.id === me.id);
    // The server tidies a name, so that group may not be called exactly what was typed.
    const isNew = (/** @type {string} */ id) => tried?.typed === typed && !tried.led.includes(id);
    const made = led.find(({ id, name }) => name === typed.trim() || isNew(id));
    if (!made) tried = { typed, led: led.map(({ id }) => id) };
    const { id } = made ?? (await api("POST", "/groups", { name: typed }));
    if (!signal.aborted) navigate(`/groups/${id}`);
  };
  const statusLine = createStatusLine("groups");
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    statusLine.attempt(make, complain);
  };
  const button = h("button", { class: "primary" }, t("groups.make"));
  return panel(
    t("groups.make.title"),
    h("p", { class: "soft" }, t("groups.make.body")),
    h("form", { class: "stack", onsubmit }, element, identity.element, button, statusLine.element),
  );
}
