// At a player's first win on a leaderboard: one line with their name, and a form if they ask.

import { client } from "../games/client.js";
import { announce } from "../shell/announcer.js";
import { field, toggle } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { refusalText } from "../shell/refusals.js";
import { phrase, t } from "../shell/text.js";

/** @import { Me, MeChange } from "../generated/wire" */

/** @param {Me} me @param {() => unknown} changed */
export function introduction(me, changed) {
  const { element, input, complain } = field(t("game.name"), {
    value: me.name,
    autocomplete: "off",
  });
  /** @param {MeChange} change */
  const save = async (change) => {
    try {
      const saved = await client.changeMe(change);
      complain("");
      if (change.name) input.value = saved.name;
      announce(t("game.name.saved"));
      changed();
      return true;
    } catch (error) {
      complain(refusalText(error));
      return false;
    }
  };
  const button = h("button", {}, t("game.name.save"));
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    button.textContent = t(
      (await save({ name: input.value })) ? "game.name.saved" : "game.name.save",
    );
  };
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("div", { class: "with-button" }, element, button),
    toggle(t("game.name.listed"), me.listed, (listed) => save({ listed })),
  );
  const onclick = () => {
    fill(line, form);
    input.focus();
    input.select();
  };
  const line = h(
    "div",
    { class: "introduction" },
    h(
      "p",
      { class: "links soft" },
      h("span", {}, phrase("game.name.shown", { name: h("bdi", {}, me.name) })),
      h("button", { onclick }, t("game.name.change")),
    ),
  );
  // If this fails, the next win asks again.
  client.changeMe({ introduced: true }).catch(() => {});
  return line;
}
