// Before the start: the invitation, and the people arriving.

import { client } from "../../games/client.js";
import { whenPrepared } from "../../games/preparing.js";
import { fill, h, icon, set } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { addressToType, copyField, publicUrl } from "../../shell/share.js";
import { phrase, t } from "../../shell/text.js";
import { labelledName } from "../parts/player-name.js";
import { createStatusLine } from "../parts/status-line.js";
import { openRenaming } from "../players/name-field.js";
import { avatar } from "./avatar.js";
import { endRace, leaveRace, lengthField, namesField, removeRacer } from "./hosting.js";
import { createRacerList } from "./racer-list.js";
import { createScene, heading, ICONS, raceSummary, setText } from "./scene.js";

/** @import { Race } from "./race.js" */
/** @import { RaceView, Racer } from "../../generated/wire" */

const CROWD = 12;
const MOST_NAMED = 30;

/** @param {Race} race */
export function lobbyScene(race) {
  const { element: statusLine, attempt, say } = createStatusLine("race");
  const title = heading("");
  const facts = h("p");
  const count = h("h2", { id: "race-racers", tabindex: -1 });
  const people = h("ul", { class: "race-people", "aria-labelledby": count.id });
  const invited = h("p", { class: "race-nobody" });
  const nobody = h(
    "p",
    { class: "race-nobody" },
    t(race.view.group ? "race.room.groupInvited" : "race.room.nobody"),
  );

  /** @param {Racer} racer */
  const chip = (racer) => {
    const mine = racer.id === client.player?.id;
    const hosting = h("small", {}, t("race.host"));
    const onclick = () => attempt(() => removeRacer(race, racer).then(() => count.focus()));
    const label = t("race.remove.named", { name: racer.name });
    const remove = h("button", { "aria-label": label, title: label, onclick }, icon(ICONS.cross));
    const you = mine && h("small", {}, t("race.you"));
    const name = h("bdi", {}, racer.name);
    const away = h("small", {}, t("race.room.away"));
    const parts = [avatar(racer), name, you, hosting, away, remove];
    const element = h("li", { class: mine && "race-mine" }, parts);
    /** @param {Racer} now */
    const update = ({ id, here }) => {
      hosting.hidden = id !== race.view.host;
      away.hidden = here || mine;
      set(element, { "data-away": !away.hidden });
      remove.hidden = mine || !race.isHost || id === race.view.maker;
    };
    return { element, update };
  };
  const showPeople = createRacerList(people, chip);

  /** @param {string} label @param {() => Promise<void>} work @param {string} [kind] */
  const button = (label, work, kind) =>
    h("button", { class: kind, onclick: () => attempt(work) }, label);
  const begin = async () => {
    // The server may have to find a winnable deal first.
    setText(start, t("race.start.dealing"));
    const ask = () => race.send({ type: "race_start", wait: false });
    await whenPrepared(ask, () => say(t("level.preparing")), race.signal).finally(() =>
      setText(start, t("race.start")),
    );
  };
  const start = button(t("race.start"), begin, "race-go");
  // Not through `attempt`, which ignores overlapping calls: arrow keys choose lengths in a row.
  const length = lengthField(race.view.minutes, (minutes) =>
    race
      .send({ type: "race_length", minutes })
      .catch((error) => say(refusalText(error, "race"), "bad")),
  );
  const names = namesField(race.view.generated_names, (generated) =>
    race.send({ type: "race_names", generated }).catch((error) => {
      names.input.checked = race.view.generated_names;
      say(refusalText(error, "race"), "bad");
    }),
  );
  const hostControls = h("div", { class: "race-start" }, names.element, length.element, start);
  const changeRole = async () => {
    await race.send({ type: race.me ? "race_watch" : "race_join" });
    if (!race.isHost) (race.me ? count : join).focus();
  };
  const roleButton = button("", changeRole);
  // A late arrival at one race is a watcher in its rematch too, so offer to join prominently.
  const join = button(t("race.join"), changeRole, "race-go");
  const watching = h("div", { class: "race-start" }, h("p", {}, t("race.room.watching")), join);
  const rename = button(t("race.rename"), openRenaming);
  const callOff = button(t("race.callOff"), () => endRace(race));
  const leave = button(t("race.leave"), () => leaveRace(race));

  const racers = h("section", { class: "race-members" }, count, people, invited, nobody);
  const invite = invitation(race.view);
  const content = [
    h("header", {}, title, facts, statusLine),
    // On a phone, a host wants the code first, and a guest wants to see that they are in.
    race.isHost
      ? [invite, hostControls, watching, racers]
      : [hostControls, watching, racers, invite],
    h("footer", {}, h("div", { class: "race-tools" }, rename, roleButton, callOff, leave)),
  ];
  let state = "";
  return createScene("lobby", content, () => {
    const { view, isHost, me } = race;
    // A refusal, such as for having no racers, is about the room as it then was.
    const now = `${[view.players.length > 0, view.host, view.generated_names]}`;
    if (now !== state) {
      say();
      names.input.checked = view.generated_names;
    }
    state = now;
    const waiting = view.host_here ? "race.room.waiting" : "race.room.hostAway";
    setText(title, isHost ? t("race.room.yours") : t(waiting, { name: view.host_name ?? "" }));
    setText(
      facts,
      raceSummary(view, view.watchers > 0 && t("race.watchers", { count: view.watchers })),
    );
    const away = view.players.filter((racer) => !racer.here && racer !== me).length;
    const counts = [t("race.racers", { count: view.players.length })];
    if (away) counts.push(t("race.room.awayCount", { number: away }));
    setText(count, counts.join(" · "));
    invited.hidden = !view.invited.length;
    setText(invited, t("race.room.invited", { names: awaited(view) }));
    setText(roleButton, t(me ? "race.watch" : "race.join"));
    showPeople(view.players);
    set(people, { "data-crowd": view.players.length > CROWD });
    nobody.hidden = !invited.hidden || view.players.length > (me && isHost ? 1 : 0);
    hostControls.hidden = callOff.hidden = !isHost;
    roleButton.hidden = !(me || isHost);
    watching.hidden = !roleButton.hidden;
    rename.hidden = !me || view.generated_names || client.isManaged;
    if (document.activeElement !== length.select) length.select.value = `${view.minutes}`;
  });
}

/**
 * Who is still to come. Generated names would tell nobody that, so those are only counted.
 * @param {RaceView} view
 */
function awaited({ invited, generated_names }) {
  if (generated_names) return t("race.room.invitedCount", { count: invited.length });
  const names = invited.slice(0, MOST_NAMED).map(labelledName);
  if (invited.length > MOST_NAMED) names.push(`+${invited.length - MOST_NAMED}`);
  return names.join(", ");
}

/** @param {RaceView} view */
function invitation({ id, code }) {
  const where = h("p");
  const link = h("div", { class: "race-link" });
  publicUrl("/race").then((url) => {
    const address = h("strong", {}, addressToType(url));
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
