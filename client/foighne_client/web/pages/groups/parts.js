// What the pages of groups share.

import { Refusal } from "../../net/api.js";
import { h } from "../../shell/dom.js";
import { phrase, t } from "../../shell/text.js";
import { dotted, emptyState } from "../parts/blocks.js";

/** @import { GroupSummary } from "../../generated/wire" */

/** "Led by Úna · 28 members". @param {GroupSummary} group */
export function groupFacts({ leader, size }) {
  const led = phrase("groups.ledBy", { name: h("bdi", {}, leader.name) });
  return dotted(led, t("groups.size", { count: size }));
}

/** For `catch`: turns "not found" into null, since trying again would not help. @param {unknown} error */
export function nullIfGone(error) {
  if (error instanceof Refusal && error.code === "not_found") return null;
  throw error;
}

/** @param {string} title @param {string} advice */
export function deadEnd(title, advice) {
  const back = h("a", { class: "button", href: "/groups" }, t("groups.all"));
  return [h("h1", {}, t("shell.groups")), emptyState(title, h("p", {}, advice), back)];
}
