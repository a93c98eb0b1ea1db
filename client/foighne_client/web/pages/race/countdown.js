import { fill, h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { heading, stage, terms } from "./stage.js";

/** Each second is a card, turned up in the middle of the cloth. @param {import("./race.js").Race} race */
export function countdown(race) {
  const card = h("div", { class: "race-count", "aria-hidden": true });
  const content = [heading(t("race.ready")), card, h("p", {}, terms(race.view))];
  return stage("countdown", content, () => {
    const starting = race.view.status === "starting";
    const face = `${starting ? Math.max(race.clock.left / 1000, 1) : 1}`;
    if (card.textContent !== face) fill(card, h("span", { "data-face": face }, face));
  });
}
