// After the race: the podium, everyone's place and replay, and the rematch.

import { client } from "../../games/client.js";
import { dealPath } from "../../play/dealing.js";
import { fill, h, icon } from "../../shell/dom.js";
import { formatNumber } from "../../shell/format.js";
import { phrase, t } from "../../shell/text.js";
import { duration, REPLAY_ICON } from "../parts/blocks.js";
import { createStatusLine } from "../parts/status-line.js";
import { avatar } from "./avatar.js";
import { createRacerList } from "./racer-list.js";
import { createScene, heading, otherRaces, raceSummary, scenePanel, setText } from "./scene.js";

/** @import { Race } from "./race.js" */
/** @import { Racer } from "../../generated/wire" */

/** The width of a letter in a wide bold face. */
const LETTER_EMS = 0.62;

/** @param {Race} race */
export function standingsScene(race) {
  const { view, order, me } = race;
  const again = rematch(race);
  const rows = h("tbody");
  const podium = h("div", { class: "race-podium", "aria-hidden": true });
  const [showRows, showPodium] = [createRacerList(rows, row), createRacerList(podium, step)];
  const columns = [
    h("th", { scope: "col", class: "race-narrow" }, t("race.place")),
    h("th", { scope: "col" }, t("race.racer")),
    h("th", { scope: "col", class: "number" }, t("race.result")),
    h(
      "th",
      { scope: "col", class: "race-narrow" },
      h("span", { class: "unseen" }, t("race.replay")),
    ),
  ];
  const title = heading("");
  const earned = hasWinner(order);
  const leftBehind = view.ended_because === "finished" && order.some((r) => r.status === "playing");
  const ending = t(leftBehind ? "race.ended.absent" : `race.ended.${view.ended_because}`);
  const place = me?.place && me.place > 1 && ` ${t("race.yourPlace", { place: me.place })}`;
  const content = [
    h(
      "div",
      { class: "race-honours" },
      h("header", {}, title, h("p", {}, ending, place)),
      earned && podium,
      again.element,
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", { id: "race-standings" }, t("race.standings")),
      h("p", { class: "soft" }, raceSummary(view, t("race.named", { code: view.code }))),
      h(
        "table",
        { "aria-labelledby": "race-standings" },
        h("thead", {}, h("tr", {}, columns)),
        rows,
      ),
      h("p", { class: "soft" }, t("race.placing")),
      h(
        "p",
        {},
        h("a", { href: dealPath(view) }, t("race.practise")),
        h("small", {}, phrase("race.seed", { seed: h("code", {}, view.seed) })),
      ),
    ),
  ];
  /** @type {string | undefined} */
  let named;
  return createScene("standings", content, () => {
    // An admin may take a name away while the standings are on show.
    const [first = order[0]] = race.order;
    if (first.name !== named) fill(title, earned ? praise(first) : t("race.over"));
    named = first.name;
    showRows(race.order);
    showPodium(race.order.slice(0, 3));
    again.update();
  });
}

/**
 * First place is a win if it finished the deal, or led other racers and was still playing.
 * @param {Racer[]} order
 */
function hasWinner([{ status, home }, ...rest]) {
  return status === "won" || (status === "playing" && home > 0 && rest.length > 0);
}

/** @param {Racer} winner */
function praise({ id, name }) {
  if (id === client.player?.id) return t("race.youWon");
  return phrase("race.winner", { name: h("bdi", {}, name) });
}

/** A race that ended with nobody to place. @param {Race} race */
export function calledOffScene(race) {
  const again = rematch(race);
  const why = race.view.ended_because === "expired" ? "race.expired" : "race.calledOff";
  return createScene(
    "notice",
    scenePanel(t(why), h("p", {}, t(`${why}.body`)), again.element),
    again.update,
  );
}

/** @param {Racer} racer */
function result({ status, time_ms, home }) {
  return status === "won" ? duration(time_ms) : t("race.home", { count: home });
}

/** A name that the styles can shrink, so that its longest word fits unbroken. @param {string} name */
function fittedName(name) {
  const element = h("bdi", {}, name);
  const letters = Math.max(...name.split(" ").map((word) => [...word].length));
  element.style.setProperty("--word-ems", `${letters * LETTER_EMS}`);
  return element;
}

/** @param {Racer} racer */
function step(racer) {
  const element = h(
    "div",
    { "data-place": racer.place },
    avatar(racer),
    fittedName(racer.name),
    h("span", {}, result(racer)),
    h("b", {}, racer.place),
  );
  return { element };
}

/** @param {Racer} racer */
function row(racer) {
  const { id, name, place, status, moves, game } = racer;
  const mine = id === client.player?.id;
  const link = { href: `/replay/${game}`, "aria-label": t("race.replay.of", { name }) };
  const notes = [
    mine && t("race.you"),
    t("format.moves", { count: moves }),
    status === "left" && t("race.gaveUp"),
  ];
  const element = h(
    "tr",
    { class: mine && "mine" },
    h("td", {}, h("b", { class: "race-rank", "data-place": place }, formatNumber(place))),
    h("th", { scope: "row" }, fittedName(name), h("small", {}, notes.filter(Boolean).join(" · "))),
    h("td", { class: "number", "data-status": status }, result(racer)),
    h("td", {}, moves > 0 && h("a", link, icon(REPLAY_ICON))),
  );
  return { element };
}

/** The rematch button, and a link for anyone who was away when the rematch began. @param {Race} race */
function rematch(race) {
  const statusLine = createStatusLine("race");
  const onclick = () => statusLine.attempt(() => race.send({ type: "race_rematch" }));
  const call = h("button", { class: "race-go", onclick }, t("race.rematch"));
  const follow = h("a", { class: "button race-go" }, t("race.rematch.go"));
  const note = h("p");
  const actions = h("div", { class: "race-tools" }, call, follow, otherRaces());
  function update() {
    const { view, isHost } = race;
    follow.href = `/race/${view.rematch}`;
    follow.hidden = !view.rematch;
    note.hidden = !view.role || !view.host || Boolean(view.rematch);
    call.hidden = !isHost || Boolean(view.rematch);
    const theirs = view.host_here ? "race.rematch.theirs" : "race.rematch.hostAway";
    setText(note, isHost ? t("race.rematch.yours") : t(theirs, { name: view.host_name ?? "" }));
  }
  return { element: h("div", { class: "race-again" }, actions, note, statusLine.element), update };
}
