// What the leader's pages about a class share.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { fill, h } from "../../shell/dom.js";
import { setTitle } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { deadEnd, nullIfGone } from "../groups/parts.js";
import { AsyncView } from "../parts/async-view.js";

/** @import { Group } from "../../generated/wire" */
/** @import { Child } from "../../shell/dom.js" */

/**
 * Draws a page under its title and a link back to the group, if the player leads that group.
 * @param {HTMLElement} root
 * @param {import("../../shell/router.js").Visit} visit
 * @param {string} title
 * @param {(group: Group) => Child} draw
 */
export function showToLeader(root, { params, signal }, title, draw) {
  setTitle(title);
  const content = new AsyncView(signal, "groups");
  root.classList.add("classes");
  fill(root, content.element);
  const fetchGroup = () => api("GET", "/groups/{group}", { group: params.group }).catch(nullIfGone);
  content.load(
    () => client.start().then(fetchGroup),
    (group) => {
      if (!group) return deadEnd(t("groups.gone"), t("groups.gone.body"));
      const back = h("a", { href: `/groups/${group.id}` }, h("bdi", {}, group.name));
      return [
        h("header", { class: "group-head" }, back, h("h1", {}, title)),
        group.code ? draw(group) : h("p", {}, t("groups.refused.forbidden.not_leader")),
      ];
    },
  );
}
