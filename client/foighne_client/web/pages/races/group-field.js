// The choice of a group to call to a new race. It is not shown to a player who is in none.

import { api } from "../../net/api.js";
import { toggle } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";

/** @param {string | null} wanted the id of the group to begin with */
export function createGroupField(wanted) {
  const select = h(
    "select",
    { id: "race-group" },
    h("option", { value: "" }, t("race.group.none")),
  );
  let membersOnly = true;
  const privacy = toggle(
    t("race.membersOnly"),
    membersOnly,
    (on) => (membersOnly = on),
    t("race.membersOnly.detail"),
  );
  const label = h("label", { for: select.id }, t("race.group"));
  const choosing = h("div", { class: "race-length" }, label, select);
  const element = h("div", { class: "stack", hidden: true }, choosing, privacy);
  select.addEventListener("change", () => (privacy.hidden = !select.value));
  const loading = api("GET", "/me/groups").then(
    ({ groups }) => {
      for (const { id, name } of groups) select.add(new Option(name, id, false, id === wanted));
      element.hidden = !groups.length;
      privacy.hidden = !select.value;
      return true;
    },
    () => false,
  );
  /** The fields for `race_create`. */
  const read = async () => {
    // A race that was meant for a group must not be open to all because the list failed to come.
    const group = (await loading) ? select.value : wanted;
    return group ? { group, members_only: membersOnly } : {};
  };
  return { element, read };
}
