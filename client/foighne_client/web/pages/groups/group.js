// "/groups/{id}": one group, kept up to date while people join it and race.

import { client } from "../../games/client.js";
import { Listeners } from "../../games/listeners.js";
import { api } from "../../net/api.js";
import { fill, h, icon } from "../../shell/dom.js";
import { WAYS_TO_PLAY } from "../../shell/links.js";
import { setTitle } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { leaderLinks } from "../classes/members.js";
import { refill } from "../parts/async-view.js";
import { invitePanel } from "./invite.js";
import { leavePanel, recoveryNotice, settingsPanel } from "./leading.js";
import { membersPanel } from "./members.js";
import { deadEnd, groupFacts, nullIfGone } from "./parts.js";

/** @import { Group, GroupRace } from "../../generated/wire" */
/** @import { Child } from "../../shell/dom.js" */
/**
 * What each section of the page is given. A section is built once, so it keeps what is typed in it.
 * @typedef {object} GroupContext
 * @property {Group} group always the latest
 * @property {() => Promise<void>} refresh fetches the group again
 * @property {AbortSignal} signal
 * @property {<E extends HTMLElement>(element: E, watched: (group: Group) => unknown, draw: (group: Group) => Child) => E} live
 *   fills an element now, and again whenever the watched part of the group changes
 */

const POLL_MS = 5000;

/** @param {import("../parts/async-view.js").AsyncView} content @param {string} id @param {AbortSignal} signal */
export function showGroup(content, id, signal) {
  const fetchGroup = () => api("GET", "/groups/{group}", { group: id }).catch(nullIfGone);
  /** @type {((group: Group | null) => unknown) | null} */
  let update = null;
  let requests = 0;

  async function refresh() {
    const request = ++requests;
    // After a failure the page stays as it is until the next poll.
    const group = await fetchGroup().catch(() => undefined);
    if (group !== undefined && request === requests && !signal.aborted) await update?.(group);
  }

  content.load(fetchGroup, (first) => {
    update = null;
    if (!first) return deadEnd(t("groups.gone"), t("groups.gone.body"));
    /** @type {Listeners<void>} */
    const changes = new Listeners();
    const context = createContext(first, changes, refresh, signal);
    update = (group) => {
      if (group?.leader.id !== first.leader.id) return content.reload();
      context.group = group;
      changes.emit();
    };
    return sections(context);
  });

  const poll = setInterval(() => update && !document.hidden && refresh(), POLL_MS);
  signal.addEventListener("abort", () => clearInterval(poll));
  let lastNews = "";
  const stop = client.onFrame("race", ({ race }) => {
    // A racer is pushed every move, but this page shows only a race's status.
    const news = `${race.id} ${race.status}`;
    if (race.group !== id || news === lastNews) return;
    lastNews = news;
    refresh();
  });
  signal.addEventListener("abort", stop);
}

/** @param {Group} group @param {Listeners<void>} changes @param {() => Promise<void>} refresh @param {AbortSignal} signal */
function createContext(group, changes, refresh, signal) {
  /** @type {GroupContext} */
  const context = {
    group,
    refresh,
    signal,
    live(element, watched, draw) {
      let drawn = JSON.stringify(watched(context.group));
      changes.add(() => {
        const now = JSON.stringify(watched(context.group));
        if (now !== drawn) refill(element, draw(context.group));
        drawn = now;
      });
      return fill(element, draw(context.group));
    },
  };
  return context;
}

/** @param {GroupContext} context */
function sections(context) {
  const { group, live } = context;
  const head = live(h("header", { class: "group-head" }), (now) => [now.name, now.size], heading);
  const races = live(
    h("div", { class: "group-races" }),
    (now) => now.races,
    (now) => now.races.map(raceRow),
  );
  const isManaged = group.members.some(({ id, managed }) => managed && id === client.player?.id);
  const top = [head, races, waysToPlay(group.id, !isManaged)];
  if (!group.code) return [top, membersPanel(context), !isManaged && leavePanel(context)];
  return [
    top,
    leaderLinks(group.id),
    h("div", { class: "group-people" }, invitePanel(context), membersPanel(context)),
    recoveryNotice(),
    settingsPanel(context),
  ];
}

/** @param {Group} group */
function heading(group) {
  setTitle(group.name);
  return [
    h("a", { href: "/groups", "data-key": "all" }, t("groups.all")),
    h("h1", {}, h("bdi", {}, group.name)),
    h("p", { class: "soft" }, groupFacts(group)),
  ];
}

/** @param {GroupRace} race */
function raceRow({ id, code, status }) {
  const link = { class: "button primary", href: `/race/${id}`, "data-key": id };
  return h(
    "div",
    { class: "notice with-action" },
    h("p", {}, t(status === "running" ? "groups.race.running" : "groups.race.open", { code })),
    h("a", link, t("race.call.go")),
  );
}

/** @param {string} group @param {boolean} mayHost */
function waysToPlay(group, mayHost) {
  /** @param {keyof typeof WAYS_TO_PLAY} page */
  const link = (page) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `/${page}?group=${group}` },
        icon(WAYS_TO_PLAY[page]),
        h("span", {}, t(`groups.way.${page}`), h("small", {}, t(`groups.way.${page}.detail`))),
      ),
    );
  const links = [mayHost && link("race"), link("leaderboard"), link("daily")];
  return h("ul", { class: "group-cards", "aria-label": t("menu.ways") }, links);
}
