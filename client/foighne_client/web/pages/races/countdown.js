import { fill, h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { createScene, heading, raceSummary } from "./scene.js";

/** The seconds before the start, each shown as a card. @param {import("./race.js").Race} race */
export function countdownScene(race) {
  const card = h("div", { class: "race-count", "aria-hidden": true });
  const content = [heading(t("race.ready")), card, h("p", {}, raceSummary(race.view))];
  return createScene("countdown", content, () => {
    const starting = race.view.status === "starting";
    const face = `${starting ? Math.max(race.clock.left / 1000, 1) : 1}`;
    if (card.textContent !== face) fill(card, h("span", { "data-face": face }, face));
  });
}
