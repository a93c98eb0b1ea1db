// Everyone's progress: a lane each, with an avatar that runs from no cards home to all 52.

import { client } from "../../games/client.js";
import { h, set } from "../../shell/dom.js";
import { formatDuration } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { animationScale } from "../../table/sprite.js";
import { DECK } from "../parts/cards-home.js";
import { avatar, colours } from "./avatar.js";
import { describeRacer, isAway } from "./commentary.js";
import { createRacerList } from "./racer-list.js";
import { setText } from "./scene.js";

/** @import { Race } from "./race.js" */
/** @import { Racer } from "../../generated/wire" */

const OVERTAKING = { duration: 450, easing: "ease-in-out" };

/** @param {Race} race */
export function createLanes(race) {
  const element = h("ol", { class: "race-lanes", "aria-label": t("race.progress") });
  const showRacers = createRacerList(element, (racer) => lane(race, racer));
  let order = "";

  function update() {
    const before = order;
    order = `${race.order.map(({ id }) => id)}`;
    const lanes = /** @type {HTMLElement[]} */ (
      before !== order && animationScale() ? [...element.children] : []
    );
    const from = lanes.map(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);
    showRacers(race.order);
    const shifts = lanes.map((lane, n) => [
      from[n][0] - lane.offsetLeft,
      from[n][1] - lane.offsetTop,
    ]);
    for (const [n, [x, y]] of shifts.entries()) {
      // A lane that changes columns fades in, since sliding would cross all the others.
      if (x) lanes[n].animate({ opacity: [0, 1] }, OVERTAKING);
      else if (y) {
        lanes[n].animate({ translate: [`0 ${y}px`, "0 0"] }, { ...OVERTAKING, composite: "add" });
      }
    }
  }
  return { element, update };
}

/** @param {Race} race @param {Racer} first */
function lane(race, first) {
  const rank = h("b", { class: "race-rank" });
  const progress = h("span", { class: "race-figure" });
  const spoken = h("span", { class: "unseen" });
  const track = h("span", { class: "race-track" }, avatar(first));
  const element = h(
    "li",
    { class: first.id === client.player?.id && "race-mine", "data-colour": colours.get(first) },
    spoken,
    h("div", { "aria-hidden": true }, rank, h("bdi", {}, first.name), progress, track),
  );
  /** @param {Racer} racer */
  const update = (racer) => {
    const { status, home, place, time_ms } = racer;
    const note = (status === "left" && t("race.gaveUp")) || (isAway(racer) && t("race.room.away"));
    const gone = note ? `${note} · ` : "";
    set(element, { "data-status": status });
    set(rank, { "data-place": place });
    setText(rank, home || place ? `${race.rank(racer)}` : "–");
    setText(progress, status === "won" ? formatDuration(time_ms) : `${gone}${home}`);
    setText(spoken, describeRacer(race, racer));
    track.style.setProperty("--run", `${home / DECK}`);
  };
  return { element, update };
}

/** The time left, which turns urgent in the last minute. @param {Race} race */
export function createRaceClock(race) {
  const time = h("b");
  const label = h("small", {}, t("race.timeLeft"));
  const element = h("span", { class: "race-clock" }, label, " ", time);
  const update = () => {
    setText(time, formatDuration(race.clock.left));
    element.classList.toggle("race-urgent", race.isLastMinute);
  };
  return { element, update };
}
