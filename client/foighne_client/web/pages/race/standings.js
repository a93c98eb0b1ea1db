// After the race: the podium, everyone's place and replay, and the rematch.

import { client } from "../../games/client.js";
import { dealPath } from "../../play/dealing.js";
import { h, icon } from "../../shell/dom.js";
import { formatNumber } from "../../shell/format.js";
import { phrase, t } from "../../shell/text.js";
import { duration, REPLAY_ICON } from "../parts/blocks.js";
import { createOutcome } from "../parts/outcome.js";
import { createRoster } from "./roster.js";
import { heading, otherRaces, sheet, stage, terms, write } from "./stage.js";
import { token } from "./token.js";

/** @import { Race } from "./race.js" */
/** @import { Racer } from "./types" */

/** @param {Race} race */
export function standings(race) {
  const { view, field, me } = race;
  const again = rematch(race);
  const rows = h("tbody");
  const podium = h("div", { class: "race-podium", "aria-hidden": true });
  const [showRows, showPodium] = [createRoster(rows, row), createRoster(podium, step)];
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
  const name = h("bdi", {}, field[0].name);
  const winner = field[0] === me ? t("race.youWon") : phrase("race.winner", { name });
  // With no card home, first place would only be the fewest moves.
  const earned = field[0].home > 0;
  const title = earned ? winner : t("race.over");
  const place = me?.place && me.place > 1 && ` ${t("race.yourPlace", { place: me.place })}`;
  const content = [
    h(
      "div",
      { class: "race-honours" },
      h("header", {}, heading(title), h("p", {}, t(`race.ended.${view.ended_because}`), place)),
      earned && podium,
      again.element,
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", { id: "race-standings" }, t("race.standings")),
      h("p", { class: "soft" }, terms(view, t("race.named", { code: view.code }))),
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
  return stage("standings", content, () => {
    showRows(race.field);
    showPodium(race.field.slice(0, 3));
    again.update();
  });
}

/** A race that ended with nobody to place. @param {Race} race */
export function calledOff(race) {
  const again = rematch(race);
  const why = race.view.ended_because === "expired" ? "race.expired" : "race.calledOff";
  return stage("notice", sheet(t(why), h("p", {}, t(`${why}.body`)), again.element), again.update);
}

/** @param {Racer} racer */
function result({ status, time_ms, home }) {
  return status === "won" ? duration(time_ms) : t("race.home", { count: home });
}

/** @param {Racer} racer */
function step(racer) {
  const element = h(
    "div",
    { "data-place": racer.place },
    token(racer),
    h("bdi", {}, racer.name),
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
    h(
      "th",
      { scope: "row" },
      h("bdi", {}, name),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    h("td", { class: "number", "data-status": status }, result(racer)),
    h("td", {}, moves > 0 && h("a", link, icon(REPLAY_ICON))),
  );
  return { element };
}

/** The page follows a rematch by itself. The link is for whoever was elsewhere at the time. @param {Race} race */
function rematch(race) {
  const trouble = createOutcome("race");
  const onclick = () => trouble.attempt(() => race.ask("rematch"));
  const call = h("button", { onclick }, t("race.rematch"));
  const follow = h("a", { class: "button race-go" }, t("race.rematch.go"));
  const note = h("p");
  const actions = h("div", { class: "race-tools" }, call, follow, otherRaces());
  function update() {
    const { view, isHost } = race;
    follow.href = `/race/${view.rematch}`;
    follow.hidden = !view.rematch;
    call.hidden = note.hidden = !view.role || Boolean(view.rematch);
    call.classList.toggle("race-go", isHost);
    const name = view.host_name ?? "";
    write(note, isHost ? t("race.rematch.yours") : t("race.rematch.theirs", { name }));
  }
  return { element: h("div", { class: "race-again" }, actions, note, trouble.element), update };
}
