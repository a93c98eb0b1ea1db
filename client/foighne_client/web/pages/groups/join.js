// "/join/{code}": whose group it is and what they will see, before joining it.

import { api } from "../../net/api.js";
import { h, icon } from "../../shell/dom.js";
import { GROUP_ICON } from "../../shell/icons.js";
import { navigate, setTitle } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { createStatusLine } from "../parts/status-line.js";
import { createNameField } from "../players/name-field.js";
import { deadEnd, groupFacts, nullIfGone } from "./parts.js";

/** @import { GroupSummary } from "../../generated/wire" */

/** @param {import("../parts/async-view.js").AsyncView} content @param {string} code @param {AbortSignal} signal */
export function showInvitation(content, code, signal) {
  content.load(
    () =>
      Promise.all([
        api("POST", "/groups/preview", { code }).catch(nullIfGone),
        api("GET", "/me/groups"),
      ]),
    ([group, { groups }]) => {
      if (!group) return deadEnd(t("groups.join.unknown"), t("groups.join.unknown.body"));
      setTitle(group.name);
      const isIn = groups.some(({ id }) => id === group.id);
      return invitation(group, code, isIn, signal);
    },
  );
}

/** @param {GroupSummary} group @param {string} code @param {boolean} isIn @param {AbortSignal} signal */
function invitation(group, code, isIn, signal) {
  const identity = createNameField();
  const statusLine = createStatusLine("groups");
  const join = async () => {
    if (!(await identity.save())) return;
    const { id } = await api("POST", "/groups/join", { code });
    if (!signal.aborted) navigate(`/groups/${id}`, { replace: true });
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    statusLine.attempt(join);
  };
  return h(
    "form",
    { class: "panel stack group-welcome", onsubmit },
    h(
      "header",
      {},
      icon(GROUP_ICON),
      h("h1", {}, h("bdi", {}, group.name)),
      h("p", { class: "soft" }, groupFacts(group)),
    ),
    whoSeesWhat(),
    // The form stays for a member too: on a shared device, the next person scans the same code.
    identity.element,
    statusLine.element,
    h("button", { class: "primary" }, t(isIn ? "groups.join.open" : "groups.join")),
  );
}

export function whoSeesWhat() {
  const rows = ["members", "leader", "never"].map((who) =>
    h("div", {}, h("dt", {}, t(`groups.sees.${who}`)), h("dd", {}, t(`groups.sees.${who}.what`))),
  );
  return h("dl", { class: "group-sees" }, rows);
}
