// What someone who is not in the race sees first.

import { announce } from "../../shell/announcer.js";
import { fill, h } from "../../shell/dom.js";
import { phrase, t } from "../../shell/text.js";
import { createOutcome } from "../parts/outcome.js";
import { createIdentity } from "./identity.js";
import { sheet, stage, terms, write } from "./stage.js";

const MAX_RACERS = 50;

/** @param {import("./race.js").Race} race */
export function door(race) {
  const identity = createIdentity();
  const trouble = createOutcome("race");
  const host = h("p");
  const facts = h("p", { class: "soft" });
  const shut = h("p", { class: "notice" });
  /** @type {string | undefined} */
  let spoken;
  let open = false;
  /** The door may already have put up the same words, and just said them. @param {string} why */
  const complain = (why) => {
    if (why !== shut.textContent || !why) trouble.say(why, "bad");
    else if (why !== spoken) announce(why);
    spoken = undefined;
  };
  /** @param {"join" | "watch"} verb */
  const enter = (verb) =>
    trouble.attempt(async () => {
      if (form.hidden || (await identity.save())) await race.ask(verb);
    }, complain);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    enter("join");
  };
  const join = h("button", { class: "primary" }, t("race.join"));
  const form = h("form", { class: "stack", onsubmit }, identity.element, join);
  const watch = h("button", { onclick: () => enter("watch") }, t("race.watch"));
  const title = t("race.named", { code: race.view.code });
  const content = [h("div", {}, host, facts), shut, form, trouble.element, watch];

  return stage("door", sheet(title, content), () => {
    const { view } = race;
    const count = view.players.length;
    const name = h("bdi", {}, view.host_name);
    fill(host, view.host_name && phrase("race.hostedBy", { name }));
    write(facts, terms(view, t("race.racers", { count })));
    const why =
      (view.status === "running" && t("race.refused.forbidden.late")) ||
      (count >= MAX_RACERS && t("race.refused.limit_reached.full"));
    if (why && form.contains(document.activeElement)) watch.focus();
    if (why && open) {
      spoken = why;
      announce(why);
    }
    open = !why;
    write(shut, why || "");
    shut.hidden = !why;
    form.hidden = Boolean(why);
    watch.classList.toggle("primary", Boolean(why));
  });
}
