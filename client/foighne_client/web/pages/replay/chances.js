// A plot of the chance of winning, move by move. It follows the replay, and a press steers it.
// The replay's slider does the same for the keyboard, and speaks the chance.

import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";

/** @import { Playback } from "./playback.js" */

/** @param {Playback} playback @param {import("../../generated/wire").GameReview} review */
export function chancesPlot(playback, { chances, mistakes }) {
  /** How far across the plot a position is, from 0 to 100. @param {number} at */
  const across = (at) => (100 * at) / Math.max(playback.length, 1);
  /** @param {HTMLElement} dot @param {number} at */
  const place = (dot, at) => {
    dot.style.left = `${across(at)}%`;
    dot.style.bottom = `${100 * chances[at]}%`;
    return dot;
  };
  const area = h("div", { class: "area" });
  const outline = chances.map((chance, at) => `${across(at)}% ${100 - 100 * chance}%`);
  area.style.clipPath = `polygon(0 100%, ${outline.join(", ")}, 100% 100%)`;
  const marks = mistakes.map(({ at }) => place(h("i", { class: "slip" }), at));
  const now = h("i", { class: "now" });
  const plot = h("div", { class: "chances", "aria-hidden": true }, area, marks, now);

  /** @param {PointerEvent} event */
  const steer = ({ clientX, buttons }) => {
    const { left, width } = plot.getBoundingClientRect();
    if (buttons) playback.go(Math.round(((clientX - left) / width) * playback.length), "scrubbed");
  };
  plot.addEventListener("pointerdown", steer);
  plot.addEventListener("pointermove", steer);

  const caption = h("figcaption", { class: "soft" });
  const follow = () => {
    place(now, playback.at);
    caption.textContent = chanceText(playback);
  };
  playback.subscribe(follow);
  follow();
  return h("figure", {}, plot, caption);
}

/** The chance of winning at the position on show, or "" if it is not known. @param {Playback} playback */
export function chanceText({ review, at }) {
  const chance = review?.chances[at];
  return chance === undefined ? "" : t("replay.chance", { percent: Math.round(100 * chance) });
}
