// Before the start: the invitation, and the people arriving.

import { client } from "../../games/client.js";
import { fill, h, icon, set } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { copyField, publicUrl } from "../../shell/share.js";
import { phrase, t } from "../../shell/text.js";
import { createOutcome } from "../parts/outcome.js";
import { endRace, leaveRace, lengthField, removeRacer } from "./hosting.js";
import { openRenaming } from "./identity.js";
import { createRoster } from "./roster.js";
import { heading, ICONS, stage, terms, write } from "./stage.js";
import { token } from "./token.js";

/** @import { Race } from "./race.js" */
/** @import { Racer, RaceView } from "./types" */

const CROWD = 12;

/** @param {Race} race */
export function room(race) {
  const { element: trouble, attempt, say } = createOutcome("race");
  const title = heading("");
  const facts = h("p");
  const count = h("h2", { id: "race-racers", tabindex: -1 });
  const people = h("ul", { class: "race-people", "aria-labelledby": count.id });
  const nobody = h("p", { class: "race-nobody" }, t("race.room.nobody"));

  /** @param {Racer} racer */
  const chip = (racer) => {
    const mine = racer.id === client.player?.id;
    const hosting = h("small", {}, t("race.host"));
    const onclick = () => attempt(() => removeRacer(race, racer).then(() => count.focus()));
    const label = t("race.remove.named", { name: racer.name });
    const remove = h("button", { "aria-label": label, title: label, onclick }, icon(ICONS.cross));
    const you = mine && h("small", {}, t("race.you"));
    const name = h("bdi", {}, racer.name);
    return {
      element: h("li", { class: mine && "race-mine" }, token(racer), name, you, hosting, remove),
      update() {
        hosting.hidden = racer.id !== race.view.host;
        remove.hidden = mine || !race.isHost;
      },
    };
  };
  const showPeople = createRoster(people, chip);

  /** @param {string} label @param {() => Promise<void>} work @param {string} [kind] */
  const button = (label, work, kind) =>
    h("button", { class: kind, onclick: () => attempt(work) }, label);
  const begin = async () => {
    // The server may have to find a winnable deal first.
    write(start, t("race.start.dealing"));
    await race.ask("start").finally(() => write(start, t("race.start")));
  };
  const start = button(t("race.start"), begin, "race-go");
  // Not through `attempt`'s one at a time: arrow keys choose several lengths in a row.
  const length = lengthField(race.view.minutes, (minutes) =>
    race.ask("length", { minutes }).catch((error) => say(refusalText(error, "race"), "bad")),
  );
  const hostsOwn = h("div", { class: "race-start" }, length.element, start);
  const changePart = async () => {
    await race.ask(race.me ? "watch" : "join");
    if (!race.isHost) (race.me ? count : join).focus();
  };
  const part = button("", changePart);
  // Someone who was late for one race comes to its rematch as a watcher, and may not know it.
  const join = button(t("race.join"), changePart, "race-go");
  const watching = h("div", { class: "race-start" }, h("p", {}, t("race.room.watching")), join);
  const rename = h(
    "button",
    { onclick: () => openRenaming(race.me?.name ?? "") },
    t("race.rename"),
  );
  const callOff = button(t("race.callOff"), () => endRace(race));
  const leave = button(t("race.leave"), () => leaveRace(race));

  const company = h("section", { class: "race-company" }, count, people, nobody);
  const invite = invitation(race.view);
  const content = [
    h("header", {}, title, facts, trouble),
    // On a phone, a host wants the code first, and a guest wants to see that they are in.
    race.isHost ? [invite, hostsOwn, watching, company] : [hostsOwn, watching, company, invite],
    h("footer", {}, h("div", { class: "race-tools" }, rename, part, callOff, leave)),
  ];
  return stage("room", content, () => {
    const { view, isHost, me } = race;
    const name = view.host_name ?? "";
    write(title, isHost ? t("race.room.yours") : t("race.room.waiting", { name }));
    write(facts, terms(view, view.watchers > 0 && t("race.watchers", { count: view.watchers })));
    write(count, t("race.racers", { count: view.players.length }));
    write(part, t(me ? "race.watch" : "race.join"));
    showPeople(view.players);
    set(people, { "data-crowd": view.players.length > CROWD });
    nobody.hidden = view.players.length > (me && isHost ? 1 : 0);
    hostsOwn.hidden = callOff.hidden = !isHost;
    part.hidden = !(me || isHost);
    watching.hidden = !part.hidden;
    rename.hidden = !me;
    if (document.activeElement !== length.select) length.select.value = `${view.minutes}`;
  });
}

/** @param {RaceView} view */
function invitation({ id, code }) {
  const where = h("p");
  const link = h("div", { class: "race-link" });
  publicUrl("/race").then((url) => {
    const address = h("strong", {}, url.replace(/^https?:\/\//, ""));
    fill(where, phrase("race.invite.where", { address }));
    fill(link, copyField(t("race.invite.link"), `${url}/${id}`));
  });
  const letters = [...code];
  const spelt = t("race.invite.code", { code: letters.join(" ") });
  return h(
    "section",
    { class: "panel race-invitation", "aria-label": t("race.invite") },
    where,
    h(
      "p",
      { class: "race-code", role: "img", "aria-label": spelt },
      letters.map((letter) => h("span", {}, letter)),
    ),
    h("img", { src: `/api/v1/races/${id}/qr.svg`, alt: t("race.invite.qr") }),
    link,
  );
}
