// On the group's page: the way to the class pages, and what a leader can do to a managed player.

import { api } from "../../net/api.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h, icon } from "../../shell/dom.js";
import { CLASS_CARD_ICON } from "../../shell/icons.js";
import { t } from "../../shell/text.js";
import { nullIfGone } from "../groups/parts.js";
import { shortForm } from "../parts/form.js";
import { cardSheet } from "./cards.js";
import { unprinted } from "./unprinted.js";

/** @import { Group, GroupMember } from "../../generated/wire" */

const PAGES = {
  class: CLASS_CARD_ICON,
  progress: "M4 4v16h16M7 15l4-5 3 3 5-7",
};

/** @param {string} group */
export function leaderLinks(group) {
  const links = Object.entries(PAGES).map(([page, drawing]) => {
    const words = [t(`classes.way.${page}`), h("small", {}, t(`classes.way.${page}.detail`))];
    return h(
      "li",
      {},
      h("a", { href: `/groups/${group}/${page}` }, icon(drawing), h("span", {}, words)),
    );
  });
  return h("ul", { class: "group-cards", "aria-label": t("classes.ways") }, links);
}

/** @param {GroupMember} member @param {Group} group @returns {import("../groups/members.js").MemberAction[]} */
export function managedActions(member, group) {
  return [
    { label: t("classes.rename"), run: () => rename(member, group) },
    { label: t("classes.renew"), run: () => renew(member, group) },
    { label: t("classes.erase"), run: () => erase(member, group), danger: true },
  ];
}

/** Replaces a member's login code, and gives their new card. @param {string} group @param {GroupMember} member */
export async function renewCard(group, { id, name, bot }) {
  // First, since the old code may be dead even if the reply is lost.
  unprinted.delete(id);
  const route = "/groups/{group}/members/{player}/login-code";
  const card = { id, name, bot, ...(await api("POST", route, { group, player: id })) };
  unprinted.set(id, card);
  return card;
}

/** @param {GroupMember} member @param {Group} group */
async function rename({ id, name }, group) {
  const input = { value: name, autocomplete: "off", autofocus: true };
  let isSaved = false;
  const form = shortForm(
    {
      label: t("classes.name"),
      button: t("race.rename.save"),
      input,
      primary: true,
      topic: "groups",
    },
    async (typed) => {
      const change = { group: group.id, player: id, name: typed };
      await api("PATCH", "/groups/{group}/managed-players/{player}", change);
      isSaved = true;
      close();
    },
  );
  const { close, closed } = openDialog({ title: t("classes.rename.title", { name }), body: form });
  await closed;
  if (isSaved) return t("groups.renamed");
}

/** @param {GroupMember} member @param {Group} group */
async function renew(member, group) {
  const { name } = member;
  const [title, body] = [t("classes.renew.ask", { name }), t("classes.renew.body")];
  if (!(await confirm({ title, body, yes: t("classes.renew") }))) return;
  const card = await renewCard(group.id, member);
  const shown = new AbortController();
  const { button, element } = cardSheet([card], group.name, shown.signal);
  const advice = h("p", { class: "soft" }, t("classes.renew.once"));
  await openDialog({ title: t("classes.renew"), body: [element, advice, button] }).closed;
  shown.abort();
  unprinted.delete(member.id);
}

/** @param {GroupMember} member @param {Group} group */
async function erase({ id, name }, group) {
  const [title, body] = [t("classes.erase.ask", { name }), t("account.erase.body", { name })];
  if (!(await confirm({ title, body, yes: t("classes.erase"), danger: true }))) return;
  const ids = { group: group.id, player: id };
  // If they are gone, an earlier try worked and its reply was lost.
  await api("DELETE", "/groups/{group}/managed-players/{player}", ids).catch(nullIfGone);
  return t("classes.erase.done", { name });
}
