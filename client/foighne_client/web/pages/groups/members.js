// Who is in a group, and what its leader can do about each of them.

import { client } from "../../games/client.js";
import { MAX_GROUP_MEMBERS } from "../../generated/constants.js";
import { api } from "../../net/api.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h, icon } from "../../shell/dom.js";
import { formatDate } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { managedActions } from "../classes/members.js";
import { panel } from "../parts/blocks.js";
import { playerName } from "../parts/player-name.js";
import { createStatusLine } from "../parts/status-line.js";

/** @import { Group, GroupMember } from "../../generated/wire" */
/** @import { GroupContext } from "./group.js" */
/**
 * Something that the leader can do to a member. `run` may reject with a Refusal, and resolves with
 * the message to show, if any. The group is fetched again afterwards.
 * @typedef {{label: string, run: () => Promise<string | void>, danger?: boolean}} MemberAction
 */

const MORE_ICON = "M5 12h.01M12 12h.01M19 12h.01";

/** @param {GroupMember} member @param {GroupContext} context @returns {MemberAction[]} */
function actionsFor(member, context) {
  if (member.managed) return managedActions(member, context.group);
  return [
    { label: t("groups.handOver"), run: () => handOver(member, context.group) },
    { label: t("groups.remove"), run: () => remove(member, context.group), danger: true },
  ];
}

/** @param {GroupContext} context */
export function membersPanel(context) {
  const statusLine = createStatusLine("groups");
  const leads = Boolean(context.group.code);

  /** @param {GroupMember} member */
  const manage = async (member) => {
    /** @type {MemberAction | undefined} */
    let chosen;
    const actions = actionsFor(member, context).map((action) => ({
      label: action.label,
      kind: action.danger ? /** @type {const} */ ("danger") : undefined,
      run: () => (chosen = action),
    }));
    const body = h("p", {}, t("groups.since", { date: formatDate(member.joined_at) }));
    await openDialog({ title: shownName(member, context.group.members), body, actions }).closed;
    const run = chosen?.run;
    if (run) await statusLine.attempt(() => run().finally(context.refresh));
  };

  /** @param {GroupMember} member */
  const row = (member) => {
    const name = shownName(member, context.group.members);
    const mine = member.id === client.player?.id;
    const button = {
      class: "quiet",
      "aria-label": t("groups.manage", { name }),
      "aria-haspopup": "dialog",
      "data-key": member.id,
      onclick: () => manage(member),
    };
    return h(
      "li",
      { class: mine && "mine" },
      playerName({ name, bot: member.bot }),
      member.id === context.group.leader.id && h("span", { class: "tag good" }, t("groups.leader")),
      mine && h("span", { class: "tag" }, t("race.you")),
      leads && !mine && h("button", button, icon(MORE_ICON)),
    );
  };

  const list = context.live(
    h("div", { class: "fetched stack", tabindex: -1 }),
    ({ members }) => members,
    ({ members }) => [
      h("ul", { class: "group-members" }, members.map(row)),
      members.length === 1 && h("p", { class: "empty" }, t("groups.alone")),
    ],
  );
  const room = leads && h("small", {}, t("groups.room", { number: MAX_GROUP_MEMBERS }));
  return panel(t("groups.members"), statusLine.element, list, room);
}

/**
 * Members of one name are "Seán (1)" and "Seán (2)", in the order that they joined.
 * @param {GroupMember} member
 * @param {GroupMember[]} members
 */
function shownName({ id, name }, members) {
  const namesakes = members
    .filter((other) => other.name.toLowerCase() === name.toLowerCase())
    .sort((a, b) => a.joined_at.localeCompare(b.joined_at));
  const number = namesakes.findIndex((other) => other.id === id) + 1;
  return namesakes.length > 1 ? t("race.namesake", { name, number }) : name;
}

/** @param {GroupMember} member @param {Group} group */
async function remove({ id, name }, group) {
  const [title, body] = [t("groups.remove.ask", { name }), t("groups.remove.body")];
  if (!(await confirm({ title, body, yes: t("groups.remove"), danger: true }))) return;
  await api("DELETE", "/groups/{group}/members/{player}", { group: group.id, player: id });
  return t("groups.remove.done", { name });
}

/** @param {GroupMember} member @param {Group} group */
async function handOver({ id, name }, group) {
  const hasClass = group.members.some(({ managed }) => managed);
  const body = [t("groups.handOver.body", { name }), hasClass && t("groups.handOver.managed")];
  const question = {
    title: t("groups.handOver.ask", { name }),
    body: body.filter(Boolean).join(" "),
    yes: t("groups.handOver"),
    danger: true,
  };
  if (!(await confirm(question))) return;
  await api("PATCH", "/groups/{group}", { group: group.id, leader: id });
  return t("groups.handOver.done", { name });
}
