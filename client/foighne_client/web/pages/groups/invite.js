// The three ways into a group, for its leader to hand out: the code, the QR code and the link.

import { api } from "../../net/api.js";
import { confirm } from "../../shell/dialog.js";
import { fill, h } from "../../shell/dom.js";
import { addressToType, copyField, publicUrl } from "../../shell/share.js";
import { phrase, t } from "../../shell/text.js";
import { panel } from "../parts/blocks.js";
import { createStatusLine } from "../parts/status-line.js";

/** @param {import("./group.js").GroupContext} context */
export function invitePanel({ group, live, refresh }) {
  const statusLine = createStatusLine("groups");
  const replace = async () => {
    const [title, body] = [t("groups.replace.ask"), t("groups.replace.body")];
    if (!(await confirm({ title, body, yes: t("groups.replace") }))) return;
    await api("POST", "/groups/{group}/code", { group: group.id });
    await refresh();
    return t("groups.replace.done");
  };
  const onclick = () => statusLine.attempt(replace);
  return panel(
    t("groups.invite"),
    live(h("div", { class: "stack group-invite" }), ({ code }) => code, waysIn),
    h("button", { class: "inline", onclick }, t("groups.replace")),
    statusLine.element,
  );
}

/** @param {import("../../generated/wire").Group} group */
function waysIn({ id, code }) {
  const letters = [...(code ?? "")];
  const where = h("p");
  const link = h("div");
  publicUrl("").then((site) => {
    const address = h("strong", {}, addressToType(`${site}/groups`));
    fill(where, phrase("race.invite.where", { address }));
    fill(link, copyField(t("race.invite.link"), `${site}/join/${code}`));
  });
  const spelt = t("groups.invite.code", { code: letters.join(" ") });
  return [
    where,
    h(
      "p",
      { class: "group-code", role: "img", "aria-label": spelt },
      letters.map((letter) => h("span", {}, letter)),
    ),
    // The code is in the address only so that the browser fetches the image again for a new one.
    h("img", { src: `/api/v1/groups/${id}/qr.svg?${code}`, alt: t("groups.invite.qr") }),
    link,
  ];
}
