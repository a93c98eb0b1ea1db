// "/race": creating a race, typing the code of one, or going back to one.

import { client } from "../../games/client.js";
import { DEFAULT_RACE_MINUTES, RACE_CODE_LENGTH } from "../../generated/constants.js";
import { api } from "../../net/api.js";
import { randomHex } from "../../net/connection.js";
import { choice, field } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { navigate } from "../../shell/router.js";
import { LEVELS, settings } from "../../shell/settings.js";
import { t } from "../../shell/text.js";
import { drawOptions } from "../parts/blocks.js";
import { sendUntilAnswered } from "../parts/retry.js";
import { createStatusLine } from "../parts/status-line.js";
import { createNameField } from "../players/name-field.js";
import { createGroupField } from "./group-field.js";
import { lengthField, namesField } from "./hosting.js";
import { fetchRace } from "./race.js";
import { createScene, heading } from "./scene.js";

/** @import { RaceView } from "../../generated/wire" */

/** @param {AbortSignal} signal @param {string | null} group the id of a group that is to race */
export function landingPage(signal, group) {
  const { element, update = () => {} } = createScene("landing", [
    h("header", {}, heading(t("race.title")), h("p", {}, t("race.lead"))),
    currentRaces(signal),
    h("div", { class: "race-ways" }, !group && codeForm(signal), createForm(signal, group)),
  ]);
  signal.addEventListener("abort", client.subscribe(update));
  update();
  return element;
}

/** Links to the races that the player is still in. @param {AbortSignal} signal */
function currentRaces(signal) {
  const element = h("div", { class: "race-running" });
  /** @param {RaceView} race */
  const row = ({ id, code, status, game }) => {
    const playing = client.open.some((open) => open.id === game);
    return h(
      "p",
      {},
      h("span", {}, t(status === "waiting" ? "race.mine.waiting" : "race.mine.running", { code })),
      h(
        "a",
        { class: "button race-go", href: `/race/${id}` },
        t(playing ? "race.mine.table" : "race.mine.back"),
      ),
    );
  };
  let listed = "";
  const list = async () => {
    const state = `${[client.connection, client.player?.id, client.open.map(({ id }) => id)]}`;
    if (state === listed) return;
    listed = state;
    if (client.connection !== "online") return;
    const answer = await api("GET", "/me/races").catch(() => null);
    if (answer && state === listed) fill(element, answer.races.map(row));
  };
  signal.addEventListener("abort", client.subscribe(list));
  list();
  return element;
}

/** @param {AbortSignal} signal */
function codeForm(signal) {
  const { element, input, complain } = field(t("race.code.label"), {
    class: "race-code-input",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = input.value.normalize("NFKC");
    const linked = /\/race\/(\w+)/i.exec(typed)?.[1];
    const code = typed.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
    if (!linked && code.length !== RACE_CODE_LENGTH) return complain(t("race.code.length"));
    if (!linked && /[01ILO]/.test(code)) return complain(t("race.code.letters"));
    await fetchRace(linked ?? code).then(
      ({ id }) => (signal.aborted ? undefined : navigate(`/race/${id}`)),
      (error) => complain(refusalText(error, "race")),
    );
  };
  return h(
    "form",
    { class: "panel stack", onsubmit },
    h("h2", {}, t("race.code.title")),
    h("p", { class: "soft" }, t("race.code.where")),
    element,
    h("button", { class: "primary" }, t("race.code.go")),
  );
}

/** @param {AbortSignal} signal @param {string | null} group */
function createForm(signal, group) {
  const wanted = {
    draw: settings.draw,
    minutes: DEFAULT_RACE_MINUTES,
    racing: true,
    generated: false,
  };
  const levels = h(
    "select",
    { id: "race-level" },
    ["any", ...LEVELS].map((value) => h("option", { value }, t(`level.${value}`))),
  );
  const invited = createGroupField(group);
  const identity = createNameField();
  const statusLine = createStatusLine("race");
  const make = async () => {
    if (!(await identity.save())) return;
    const { draw, minutes } = wanted;
    const level = LEVELS.find((each) => each === levels.value);
    const group = await invited.read();
    const choices = { draw, minutes, level, generated_names: wanted.generated, ...group };
    const key = randomHex(16);
    const id = await sendUntilAnswered(async () => {
      const { race } = await client.send({ type: "race_create", key, ...choices });
      if (!wanted.racing) await client.send({ type: "race_watch", race: race.id });
      return race.id;
    }, signal);
    if (!signal.aborted) navigate(`/race/${id}`);
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    statusLine.attempt(make);
  };
  /** @type {[boolean, string][]} */
  const roles = [
    [true, t("race.make.racing")],
    [false, t("race.make.watching")],
  ];
  return h(
    "form",
    { class: "panel stack", onsubmit },
    h("h2", {}, t("race.make.title")),
    invited.element,
    choice(t("race.make.draw"), drawOptions(), wanted.draw, (draw) =>
      Object.assign(wanted, { draw }),
    ),
    choice(t("race.make.part"), roles, true, (racing) => Object.assign(wanted, { racing })),
    h("div", { class: "race-length" }, h("label", { for: levels.id }, t("level.name")), levels),
    lengthField(DEFAULT_RACE_MINUTES, (minutes) => Object.assign(wanted, { minutes })).element,
    namesField(false, (generated) => Object.assign(wanted, { generated })).element,
    identity.element,
    statusLine.element,
    h("button", { class: "primary" }, t("race.make")),
  );
}
