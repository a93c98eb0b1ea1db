// "/groups": the player's groups. "/groups/{id}": one of them. "/join/{code}": an invitation to one.

import { client } from "../games/client.js";
import { fill } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { showGroup } from "./groups/group.js";
import { showInvitation } from "./groups/join.js";
import { showList } from "./groups/list.js";
import { AsyncView } from "./parts/async-view.js";

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { params, signal }) {
  setTitle(t("shell.groups"));
  const content = new AsyncView(signal, "groups");
  root.classList.add("groups");
  fill(root, content.element);
  await client.start();
  if (signal.aborted) return;
  // The invitation has its own way to change player, which must keep what was typed.
  if (params.code) return showInvitation(content, params.code, signal);
  if (params.group) showGroup(content, params.group, signal);
  else showList(content, signal);
  // Another tab may switch player. Reload then, or the page would show the last one's groups.
  let shown = client.player?.id;
  return client.subscribe(() => {
    if (client.connection !== "online" || !client.player || client.player.id === shown) return;
    shown = client.player.id;
    content.reload();
  });
}
