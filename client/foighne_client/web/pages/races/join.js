// The form to join or watch a race, for someone who is not yet in it.

import { client } from "../../games/client.js";
import { MAX_RACERS } from "../../generated/constants.js";
import { announce } from "../../shell/announcer.js";
import { fill, h } from "../../shell/dom.js";
import { phrase, t } from "../../shell/text.js";
import { createStatusLine } from "../parts/status-line.js";
import { createNameField } from "../players/name-field.js";
import { createScene, raceSummary, scenePanel, setText } from "./scene.js";

/** @param {import("./race.js").Race} race */
export function joinScene(race) {
  const identity = createNameField();
  const statusLine = createStatusLine("race");
  const host = h("p");
  const facts = h("p", { class: "soft" });
  const notice = h("p", { class: "notice" });
  /** @type {string | undefined} */
  let spoken;
  let open = false;
  /** Shows a refusal, unless the notice above the form already says the same. @param {string} why */
  const complain = (why) => {
    if (why !== notice.textContent || !why) statusLine.say(why, "bad");
    else if (why !== spoken) announce(why);
    spoken = undefined;
  };
  /** @param {"race_join" | "race_watch"} type */
  const enter = (type) =>
    statusLine.attempt(async () => {
      if (form.hidden || race.view.generated_names || (await identity.save()))
        await race.send({ type });
    }, complain);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    enter("race_join");
  };
  const join = h("button", { class: "primary" }, t("race.join"));
  const generated = h("p", { class: "soft" }, t("race.generated.joining"));
  const form = h("form", { class: "stack", onsubmit }, identity.element, generated, join);
  const watch = h("button", { onclick: () => enter("race_watch") }, t("race.watch"));
  const title = t("race.named", { code: race.view.code });
  const content = [h("div", {}, host, facts), notice, form, statusLine.element, watch];

  return createScene("join", scenePanel(title, content), () => {
    const { view } = race;
    const count = view.players.length;
    const name = h("bdi", {}, view.host_name);
    fill(host, view.host_name && phrase("race.hostedBy", { name }));
    setText(facts, raceSummary(view, t("race.racers", { count })));
    const why =
      (view.status === "running" && t("race.refused.forbidden.late")) ||
      (count >= MAX_RACERS && t("race.refused.limit_reached.full"));
    if (why && form.contains(document.activeElement)) watch.focus();
    if (why && open) {
      spoken = why;
      announce(why);
    }
    open = !why;
    generated.hidden = !view.generated_names;
    identity.input.readOnly = view.generated_names || client.isManaged;
    setText(notice, why || "");
    notice.hidden = !why;
    form.hidden = Boolean(why);
    watch.classList.toggle("primary", Boolean(why));
  });
}
