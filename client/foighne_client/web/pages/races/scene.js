// What a race's scenes share: their frame, headings, icons and notices.

import { client } from "../../games/client.js";
import { announce } from "../../shell/announcer.js";
import { h, icon } from "../../shell/dom.js";
import { GIVE_UP_ICON } from "../../shell/icons.js";
import { refusalText } from "../../shell/refusals.js";
import { refresh } from "../../shell/router.js";
import { t } from "../../shell/text.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { RaceView } from "../../generated/wire" */
/**
 * One of the things that a race's page can show.
 * @typedef {object} Scene
 * @property {HTMLElement} element
 * @property {() => void} [update] called at once, and then whenever the race or its clock changes
 * @property {(news: string) => void} [say] shows and speaks news; without it, news is only spoken
 * @property {() => void} [destroy]
 */

export const ICONS = {
  flag: "M5 21V4M5 5c5-3 9 3 14 0v9c-5 3-9-3-14 0",
  list: "M4 6h10M4 12h16M4 18h6",
  speak: "M4 10v4h3l5 4V6l-5 4ZM16 9a4 4 0 0 1 0 6",
  remove: "M10 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM3 21c1-8 13-8 14 0M17 10h5",
  stop: "M6 6h12v12H6Z",
  leave: GIVE_UP_ICON,
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  cross: "M7 7l10 10M17 7 7 17",
};

/** Changes text only if it differs, which spares a selection and a screen reader. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A scene's h1, which takes the focus when the scene is shown. @param {Child} text */
export const heading = (text) => h("h1", { tabindex: -1 }, text);

/** "Draw 3 cards · 20 minutes", which wraps only between its parts. @param {RaceView} view @param {string | false} [more] */
export function raceSummary({ draw, level, minutes, members_only }, more) {
  const parts = [
    t(`shell.draw${draw}`),
    level && t(`level.${level}`),
    t("format.minutes", { count: minutes }),
    members_only && t("race.membersOnly"),
    more,
  ];
  return parts.flatMap((part) => (part ? part.replaceAll(" ", "\u00a0") : [])).join(" · ");
}

/**
 * @param {string} name
 * @param {Child} content
 * @param {() => void} [update]
 * @returns {Scene}
 */
export function createScene(name, content, update) {
  const hasPlace = !["landing", "join", "notice"].includes(name);
  const words = t(hasPlace ? "race.away" : "play.away");
  const away = h("p", { class: "race-away", hidden: true }, words);
  return {
    element: h("div", { class: `race-scene race-${name}` }, content, away),
    update() {
      if (client.connection === "away" && away.hidden) announce(words);
      away.hidden = client.connection !== "away";
      update?.();
    },
  };
}

/** A single panel in the middle of the scene. @param {string} title @param {Child[]} content */
export function scenePanel(title, ...content) {
  const emblem = h("span", { class: "race-emblem" }, icon(ICONS.flag));
  return h("div", { class: "panel stack race-panel" }, emblem, heading(title), content);
}

export const otherRaces = () => h("a", { class: "button", href: "/race" }, t("race.others"));

export function removedScene() {
  return createScene(
    "notice",
    scenePanel(t("race.removed"), h("p", {}, t("race.removed.body")), otherRaces()),
  );
}

/** A race that does not exist, is private, or cannot be reached. @param {{code?: string}} error @param {AbortSignal} signal */
export function notFound(error, signal) {
  const answer = { not_found: "race.unknown", forbidden: "race.membersOnly" }[error.code ?? ""];
  if (!answer && !signal.aborted) {
    signal.addEventListener("abort", client.onFrame("hello", refresh));
  }
  const title = t(answer ?? "race.unreachable");
  const why = h("p", {}, refusalText(error, "race"));
  const next = answer ? otherRaces() : h("button", { onclick: refresh }, t("shell.retry"));
  return createScene("notice", scenePanel(title, why, next)).element;
}
