// The race for those who watch it: every lane at once, large enough for the back of a classroom.

import { announce } from "../../shell/announcer.js";
import { fill, h, icon } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { createStatusLine } from "../parts/status-line.js";
import { readStandings } from "./commentary.js";
import { endRace, hasOthers, leaveRace, pickAndRemove } from "./hosting.js";
import { createLanes, createRaceClock } from "./lanes.js";
import { createScene, heading, ICONS, raceSummary, setText } from "./scene.js";

/** How many lanes fit in a column, when a wide screen has one, two or three columns. */
const LANES_PER_COLUMN = [8, 10, 12];

/** @param {import("./race.js").Race} race @returns {import("./scene.js").Scene} */
export function watchScene(race) {
  const { element: statusLine, attempt } = createStatusLine("race");
  const clock = createRaceClock(race);
  const lanes = createLanes(race);
  const facts = h("p");
  const news = h("p", { class: "race-news" }, t("race.progress.how"));
  /** @param {string} label @param {string} drawing @param {() => unknown} onclick */
  const tool = (label, drawing, onclick) => h("button", { onclick }, icon(drawing), label);
  const remove = tool(t("race.remove"), ICONS.remove, () => attempt(() => pickAndRemove(race)));
  const end = tool(t("race.end"), ICONS.stop, () => attempt(() => endRace(race)));
  const leave = tool(t("race.leave"), ICONS.leave, () => attempt(() => leaveRace(race)));
  const content = [
    h(
      "header",
      {},
      h("div", {}, heading(t("race.named", { code: race.view.code })), facts),
      news,
      clock.element,
    ),
    h("div", { class: "race-course" }, lanes.element),
    h(
      "footer",
      {},
      statusLine,
      h(
        "div",
        { class: "race-tools" },
        tool(t("race.read"), ICONS.speak, () => readStandings(race)),
        document.fullscreenEnabled && tool(t("race.fullScreen"), ICONS.expand, toggleFullScreen),
        remove,
        end,
        leave,
      ),
    ),
  ];

  const scene = createScene("watch", content, () => {
    const { view, isHost, me } = race;
    const count = view.players.length;
    const columns = LANES_PER_COLUMN.findIndex((most, n) => count <= most * (n + 1)) + 1 || 4;
    lanes.element.style.setProperty("--columns", `${columns}`);
    lanes.element.style.setProperty("--rows", `${Math.ceil(count / columns)}`);
    lanes.element.style.setProperty("--rows-of-two", `${Math.ceil(count / Math.min(columns, 2))}`);
    setText(facts, raceSummary(view, t("race.racers", { count })));
    remove.hidden = !(isHost && hasOthers(race));
    end.hidden = !isHost;
    // A racer who has finished cannot leave here, so that a rematch includes them.
    leave.hidden = Boolean(me);
    clock.update();
    lanes.update();
  });
  return {
    ...scene,
    say(text) {
      fill(news, h("strong", {}, text));
      announce(text);
    },
  };
}

function toggleFullScreen() {
  const { fullscreenElement, documentElement } = document;
  return fullscreenElement ? document.exitFullscreen() : documentElement.requestFullscreen();
}
