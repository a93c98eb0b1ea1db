// The foot of a group's page: renaming or ending it for its leader, and leaving it for the rest.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { confirm } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { navigate } from "../../shell/router.js";
import { phrase, t } from "../../shell/text.js";
import { panel } from "../parts/blocks.js";
import { shortForm } from "../parts/form.js";
import { createStatusLine } from "../parts/status-line.js";
import { whoSeesWhat } from "./join.js";
import { nullIfGone } from "./parts.js";

/** @import { GroupContext } from "./group.js" */

/** @param {GroupContext} context */
export function settingsPanel(context) {
  const group = context.group.id;
  const input = { value: context.group.name, autocomplete: "off" };
  const rename = shortForm(
    { label: t("groups.name"), button: t("race.rename.save"), input, topic: "groups" },
    async (name, field) => {
      field.value = (await api("PATCH", "/groups/{group}", { group, name })).name;
      await context.refresh();
      return t("groups.renamed");
    },
  );
  const end = exit(context, "end", () => api("DELETE", "/groups/{group}", { group }));
  const stepDown = h("p", { class: "soft" }, t("groups.stepDown"));
  return panel(
    t("groups.settings"),
    h("div", { class: "columns" }, rename, h("div", { class: "stack" }, stepDown, end)),
  );
}

/** A leader who lost this browser's cookie would have no way back to their group. */
export function recoveryNotice() {
  const link = h("a", { href: "/account" }, t("groups.recovery.link"));
  const notice = h("p", { class: "notice", hidden: true }, phrase("groups.recovery", { link }));
  api("GET", "/me").then(
    ({ recoverable }) => (notice.hidden = recoverable),
    () => {},
  );
  return notice;
}

/** @param {GroupContext} context */
export function leavePanel(context) {
  const ids = { group: context.group.id, player: client.player?.id ?? "" };
  const leave = () => api("DELETE", "/groups/{group}/members/{player}", ids);
  return panel(t("groups.sees"), whoSeesWhat(), exit(context, "leave", leave));
}

/**
 * A button that asks first, and then takes the player out of the group.
 * @param {GroupContext} context
 * @param {"end" | "leave"} how
 * @param {() => Promise<unknown>} request
 */
function exit(context, how, request) {
  const statusLine = createStatusLine("groups");
  const go = async () => {
    const { name, members } = context.group;
    const releases = how === "end" && members.some(({ managed }) => managed);
    const question = {
      title: t(`groups.${how}.ask`, { name }),
      body: [t(`groups.${how}.body`), releases && t("groups.end.managed")]
        .filter(Boolean)
        .join(" "),
      yes: t(`groups.${how}`),
      danger: true,
    };
    if (!(await confirm(question))) return;
    // If the group is gone, an earlier try worked and its reply was lost.
    await request().catch(nullIfGone);
    if (!context.signal.aborted) await navigate("/groups", { replace: true });
    announce(t(`groups.${how}.done`, { name }));
  };
  const onclick = () => statusLine.attempt(go);
  const button = h("button", { class: "risky", onclick }, t(`groups.${how}`));
  return [h("div", { class: "row" }, button), statusLine.element];
}
