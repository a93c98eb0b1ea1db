// Making a race, typing the code of one, or going back to one.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { choice, field } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { navigate } from "../../shell/router.js";
import { settings } from "../../shell/settings.js";
import { t } from "../../shell/text.js";
import { createOutcome } from "../parts/outcome.js";
import { lengthField } from "./hosting.js";
import { createIdentity } from "./identity.js";
import { command, lookAt } from "./race.js";
import { heading, stage } from "./stage.js";

/** @import { RaceView } from "./types" */

const CODE_LENGTH = 6;
const USUAL_MINUTES = 20;

/** @param {AbortSignal} signal */
export function entrance(signal) {
  const { element, update = () => {} } = stage("entrance", [
    h("header", {}, heading(t("race.title")), h("p", {}, t("race.lead"))),
    waysBack(signal),
    h("div", { class: "race-ways" }, codeForm(signal), makingForm(signal)),
  ]);
  signal.addEventListener("abort", client.subscribe(update));
  update();
  return element;
}

/** The races that the player is still in, so that a closed tab loses none. @param {AbortSignal} signal */
function waysBack(signal) {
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
    if (!linked && code.length !== CODE_LENGTH) return complain(t("race.code.length"));
    if (!linked && /[01ILO]/.test(code)) return complain(t("race.code.letters"));
    await lookAt(linked ?? code).then(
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

/** @param {AbortSignal} signal */
function makingForm(signal) {
  const wanted = { draw: settings.draw, minutes: USUAL_MINUTES, racing: true };
  const identity = createIdentity();
  const trouble = createOutcome("race");
  const make = async () => {
    if (!(await identity.save())) return;
    const { id } = await command("create", { draw: wanted.draw, minutes: wanted.minutes });
    if (!wanted.racing) await command("watch", { race: id });
    if (!signal.aborted) navigate(`/race/${id}`);
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    trouble.attempt(make);
  };
  /** @type {[number, string][]} */
  const draws = [1, 3].map((draw) => [draw, t(`shell.draw${draw}`)]);
  /** @type {[boolean, string][]} */
  const parts = [
    [true, t("race.make.racing")],
    [false, t("race.make.watching")],
  ];
  return h(
    "form",
    { class: "panel stack", onsubmit },
    h("h2", {}, t("race.make.title")),
    choice(t("race.make.draw"), draws, wanted.draw, (draw) => Object.assign(wanted, { draw })),
    choice(t("race.make.part"), parts, true, (racing) => Object.assign(wanted, { racing })),
    lengthField(USUAL_MINUTES, (minutes) => Object.assign(wanted, { minutes })).element,
    identity.element,
    trouble.element,
    h("button", { class: "primary" }, t("race.make")),
  );
}
