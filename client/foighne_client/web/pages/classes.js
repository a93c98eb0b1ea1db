// "/groups/{id}/class": the leader pastes a list of names, checks it, and prints the cards.

import { api, Refusal } from "../net/api.js";
import { randomHex } from "../net/connection.js";
import { confirm } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { refresh } from "../shell/router.js";
import { t } from "../shell/text.js";
import { cardSheet } from "./classes/cards.js";
import { checkList } from "./classes/check-list.js";
import { showToLeader } from "./classes/frame.js";
import { renewCard } from "./classes/members.js";
import { unprinted } from "./classes/unprinted.js";
import { recoveryNotice } from "./groups/leading.js";
import { refill } from "./parts/async-view.js";
import { panel } from "./parts/blocks.js";
import { createStatusLine } from "./parts/status-line.js";

/** @import { Group, ManagedPlayer, NameList } from "../generated/wire" */
/** @import { Child } from "../shell/dom.js" */

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, visit) {
  showToLeader(root, visit, t("classes.way.class"), (group) => steps(group, visit.signal));
}

/** @param {Group} group @param {AbortSignal} signal */
function steps(group, signal) {
  const element = h("div", { class: "fetched stack", tabindex: -1 });
  // An idempotency key: a retry after a lost reply must not make the same players again.
  const key = randomHex(16);
  const text = h("textarea", { id: "names", rows: 10, spellcheck: "false" });
  const managed = group.members.filter((member) => member.managed);

  /** @param {Child[]} content */
  function show(...content) {
    const isSameStep = document.activeElement?.id === "layout";
    refill(element, content);
    if (isSameStep || !element.isConnected) return;
    element.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function paste() {
    const statusLine = createStatusLine("classes");
    const onclick = () => statusLine.attempt(() => check(null));
    show(
      h("p", { class: "lead" }, t("classes.lead")),
      panel(
        t("classes.paste"),
        h("div", { class: "field" }, h("label", { for: "names" }, t("classes.paste.label")), text),
        h("small", {}, t("classes.paste.how")),
        statusLine.element,
        h("div", { class: "row" }, h("button", { class: "primary", onclick }, t("classes.read"))),
      ),
      managed.length > 0 && renewPanel(),
    );
  }

  /** @param {NameList["layout"]} layout */
  async function check(layout) {
    const pasted = { group: group.id, text: text.value, layout };
    const read = await api("POST", "/groups/{group}/name-list", pasted);
    if (!read.names.length)
      throw new Refusal({ code: "bad_request", reason: "no_names", message: "No names." });
    const members = group.members.map(({ name }) => name);
    const body = checkList(read, members, { reread: check, make, back: paste });
    show(panel(t("classes.check"), h("p", { class: "soft" }, t("classes.check.body")), body));
  }

  /** @param {string[]} names at least one */
  async function make([first, ...rest]) {
    const { members } = await api("POST", "/groups/{group}/members", {
      group: group.id,
      names: [first, ...rest],
      key,
    });
    for (const member of members) unprinted.set(member.id, member);
    cards(members);
  }

  function renewPanel() {
    const statusLine = createStatusLine("classes");
    /** @type {ManagedPlayer[]} */
    const renewed = [];
    const renewAll = async () => {
      const [title, body] = [t("classes.renewAll.ask"), t("classes.renewAll.body")];
      if (!(await confirm({ title, body, yes: t("classes.renewAll"), danger: true }))) return;
      // After a failure, the next press carries on from where this one stopped.
      for (const member of managed.slice(renewed.length))
        renewed.push(await renewCard(group.id, member));
      cards(renewed);
    };
    const onclick = () => statusLine.attempt(renewAll);
    return panel(
      t("classes.lost"),
      h("p", { class: "soft" }, t("classes.lost.body")),
      h("div", { class: "row" }, h("button", { onclick }, t("classes.renewAll"))),
      statusLine.element,
    );
  }

  /** @param {ManagedPlayer[]} players */
  function cards(players) {
    if (signal.aborted) return;
    const sheet = cardSheet(players, group.name, signal);
    const finish = async () => {
      const [title, body] = [t("classes.finish.ask"), t("classes.finish.body")];
      if (!(await confirm({ title, body, yes: t("classes.finish") }))) return;
      unprinted.clear();
      refresh();
    };
    const done = h("button", { onclick: finish }, t("classes.finish"));
    show(
      panel(
        t("classes.cards"),
        h("p", {}, t("classes.cards.body")),
        h("div", { class: "row" }, sheet.button, done),
        sheet.element,
      ),
      recoveryNotice(),
    );
  }

  const waiting = managed.flatMap(({ id, name }) => {
    const card = unprinted.get(id);
    return card ? { ...card, name } : [];
  });
  if (waiting.length) cards(waiting);
  else paste();
  return element;
}
