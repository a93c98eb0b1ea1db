// The race beside a racer's own table: one strip on an upright phone, and the lanes on a wide screen.

import { openDialog } from "../../shell/dialog.js";
import { h, set } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { DECK } from "../parts/cards-home.js";
import { STANDINGS_KEY } from "../parts/standings-key.js";
import { avatar } from "./avatar.js";
import { readStandings } from "./commentary.js";
import { createLanes, createRaceClock } from "./lanes.js";
import { createRacerList } from "./racer-list.js";
import { setText } from "./scene.js";

/** @import { Race } from "./race.js" */

/** @param {Race} race */
export function createSidebar(race) {
  const clock = createRaceClock(race);
  const lanes = createLanes(race);
  const [rank, among] = [h("b"), h("span")];
  const pack = h("span", { class: "race-pack" });
  const showPack = createRacerList(pack, (racer) => {
    const element = avatar(racer);
    element.classList.toggle("race-mine", racer.id === race.me?.id);
    return { element, update: ({ home }) => element.style.setProperty("--run", `${home / DECK}`) };
  });
  const strip = h(
    "button",
    {
      class: "race-strip",
      "aria-haspopup": "dialog",
      "aria-keyshortcuts": STANDINGS_KEY,
      onclick: () => openStandings(race),
    },
    h("span", { class: "unseen" }, `${t("race.standings")}: `),
    h("span", { class: "race-position" }, h("small", {}, t("race.place")), " ", rank, among),
    " ",
    clock.element,
    pack,
  );
  function update() {
    const { me, view } = race;
    setText(rank, me?.home ? `${race.rank(me)}` : "–");
    setText(among, `/${view.players.length}`);
    set(rank, { "data-place": me?.place });
    showPack(view.players);
    clock.update();
    lanes.update();
  }
  return { element: h("div", { class: "race-side" }, strip, lanes.element), update };
}

/** @param {Race} race */
export function openStandings(race) {
  const lanes = createLanes(race);
  const read = h("button", { onclick: () => readStandings(race) }, t("race.read"));
  const { closed } = openDialog({
    title: t("race.standings"),
    kind: "race-dialog",
    body: [h("p", { class: "soft" }, t("race.progress.how")), lanes.element, read],
  });
  lanes.update();
  closed.then(race.subscribe(lanes.update));
}
