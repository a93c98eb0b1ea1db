// A replay's table, and the controls under it.

import { readTable } from "../../play/read-aloud.js";
import { announce } from "../../shell/announcer.js";
import { fill, h, icon, set } from "../../shell/dom.js";
import { keyName } from "../../shell/key-name.js";
import { settings } from "../../shell/settings.js";
import { t } from "../../shell/text.js";
import { cardName, describeMove } from "../../table/names.js";
import { createTable } from "../../table/table.js";
import { panel } from "../parts/blocks.js";
import { chanceText } from "./chances.js";
import { noteOnNextMove } from "./mistakes.js";
import { SPEEDS } from "./playback.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Playback } from "./playback.js" */

const PLAY_ICON = "M8 5.5v13l10.5-6.5z";
const PAUSE_ICON = "M8.5 6v12M15.5 6v12";
const JUMP = 10;

/**
 * Each command, with its keys. The same table runs them and lists them.
 * @type {Record<string, {keys: string[], run: (playback: Playback, table: Table) => unknown}>}
 */
const COMMANDS = {
  back: { keys: ["ArrowLeft"], run: (p) => p.go(p.at - 1) },
  forward: { keys: ["ArrowRight"], run: (p) => p.go(p.at + 1) },
  leapBack: { keys: ["Shift+ArrowLeft"], run: (p) => p.go(p.at - JUMP) },
  leapForward: { keys: ["Shift+ArrowRight"], run: (p) => p.go(p.at + JUMP) },
  first: { keys: ["Home"], run: (p) => p.go(0) },
  last: { keys: ["End"], run: (p) => p.go(p.length) },
  toggle: { keys: ["Space", "k"], run: (p) => p.toggle() },
  read: { keys: ["r"], run: (_, table) => announce(readTable(table)) },
};

/** @param {Playback} playback @param {AbortSignal} signal */
export function createViewer(playback, signal) {
  const { game, tables, length } = playback;
  const table = createTable();
  signal.addEventListener("abort", () => table.destroy());
  addEventListener("keydown", (event) => onKey(event, playback, table), { signal });

  /** @param {string} name @param {string} d */
  const control = (name, d) => {
    const label = t(`replay.${name}`);
    const onclick = () => COMMANDS[name].run(playback, table);
    const attributes = { class: name, "aria-label": label, title: label, "data-repeats": true };
    return h("button", { ...attributes, onclick }, icon(d));
  };
  const backwards = [control("first", "M7 6v12M17 6l-6 6 6 6"), control("back", "M15 6l-6 6 6 6")];
  const forwards = [control("forward", "M9 6l6 6-6 6"), control("last", "M17 6v12M7 6l6 6-6 6")];
  const playIcon = icon(PLAY_ICON);
  const toggle = h("button", { class: "primary", onclick: () => playback.toggle() }, playIcon);
  const slider = h("input", { type: "range", max: length, "aria-label": t("replay.position") });
  slider.addEventListener("input", () => playback.go(slider.valueAsNumber, "scrubbed"));
  const flag = h("span", { class: "flag", hidden: true });
  const speed = h(
    "select",
    { "aria-label": t("replay.speed"), title: t("replay.speed") },
    SPEEDS.map((value) => h("option", { value, selected: value === playback.speed }, `${value}×`)),
  );
  speed.addEventListener("change", () => {
    playback.speed = Number(speed.value);
  });
  const caption = h("p", { class: "caption" });
  const element = h(
    "div",
    { class: "viewer" },
    h("div", { class: "cloth", role: "group", "aria-label": t("replay.table") }, table.element),
    h(
      "div",
      { class: "controls" },
      caption,
      h("div", { class: "scrubber" }, slider, flag),
      h("div", { class: "transport" }, backwards, toggle, forwards, speed),
    ),
  );

  let drawn = -1;
  playback.subscribe((cause) => {
    const { at, playing, review } = playback;
    if (at !== drawn) table.show(tables[at], { draw: game.draw, animate: cause !== "scrubbed" });
    drawn = at;
    const note = noteOnNextMove(playback);
    table.mark(note?.move ?? null, note?.good ? "good" : "bad");

    const where = at ? t("replay.moveOf", { number: at, count: length }) : t("replay.deal");
    const what = at ? narrate(playback) : t("replay.toCome", { count: length });
    const words = [`${where}.`, what, note?.heard].filter(Boolean).join(" ");
    fill(
      caption,
      h("b", {}, where),
      h("span", { class: note && (note.good ? "better" : "fatal") }, note?.seen ?? what),
    );
    slider.valueAsNumber = at;
    set(slider, { "aria-valuetext": `${words} ${chanceText(playback)}`.trim() });
    for (const button of backwards) set(button, { "aria-disabled": at === 0 });
    for (const button of forwards) set(button, { "aria-disabled": at === length });
    const label = t(playing ? "replay.pause" : "replay.play");
    set(toggle, { "aria-label": label, title: label });
    playIcon.firstElementChild?.setAttribute("d", playing ? PAUSE_ICON : PLAY_ICON);
    flag.hidden = !review?.lost_at;
    flag.style.setProperty("--along", `${(review?.lost_at ?? 0) / length}`);

    // A focused slider is spoken through `aria-valuetext`. Only the slowest playback can be spoken.
    const followable = cause === "played" && (!playing || playback.speed === SPEEDS[0]);
    if ((cause === "stepped" || followable) && document.activeElement !== slider) announce(words);
  });
  return element;
}

/** Describes the last move, and the card that it turned up. @param {Playback} playback */
function narrate({ game, tables, at, length, review }) {
  const [move, before, after] = [game.moves[at - 1], tables[at - 1], tables[at]];
  const uncovered = after.columns.find(({ down }, n) => down < before.columns[n].down);
  const seen = move === "s" ? after.waste.at(-1) : uncovered?.up.at(-1);
  return [
    move === "s" && !before.stock ? t("play.said.recycled") : `${describeMove(move)}.`,
    seen && t("replay.shows", { card: cardName(seen) }),
    at === review?.lost_at && t("replay.lostHere"),
    at === length && t(`replay.end.${game.status}`),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {KeyboardEvent} event @param {Playback} playback @param {Table} table */
function onKey(event, playback, table) {
  const { target, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
  const plain = keyName(event);
  const letter = /^[a-z]$/.test(plain);
  const key = shiftKey && !letter ? `Shift+${plain}` : plain;
  const taken = `dialog, select, input:not([type=range])${key === "Space" ? ", button, summary" : ""}`;
  if (target.closest(taken) || (letter && !settings.shortcuts)) return;
  const command = Object.values(COMMANDS).find(({ keys }) => keys.includes(key));
  if (!command) return;
  event.preventDefault();
  command.run(playback, table);
}

export function keysHelp() {
  /** @param {string} key */
  const cap = (key) => {
    const face = key
      .replace("ArrowLeft", "←")
      .replace("ArrowRight", "→")
      .replace("Space", t("replay.space"));
    return [h("kbd", {}, key.length > 1 ? face : face.toUpperCase()), " "];
  };
  const rows = Object.entries(COMMANDS).map(([name, { keys }]) =>
    h("div", {}, h("dt", {}, t(`replay.${name}`)), h("dd", {}, keys.map(cap))),
  );
  return panel(
    t("replay.keys"),
    h("dl", { class: "keys" }, rows),
    h("p", { class: "soft" }, t("replay.byEar")),
  );
}
