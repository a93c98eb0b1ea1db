// What a host can do to a race, and leaving one. Each asks first, and may reject with a Refusal.

import { client } from "../../games/client.js";
import { toggle } from "../../shell/controls.js";
import { confirm, openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { sendUntilAnswered } from "../parts/retry.js";

/** @import { Race } from "./race.js" */
/** @import { Racer } from "../../generated/wire" */

const LENGTHS = [5, 10, 15, 20, 30, 45, 60];

/** @param {number} minutes @param {(minutes: number) => unknown} choose */
export function lengthField(minutes, choose) {
  // Include the current length, which an API client may have set to any number.
  const options = [...new Set([...LENGTHS, minutes])]
    .sort((a, b) => a - b)
    .map((count) =>
      h("option", { value: count, selected: count === minutes }, t("format.minutes", { count })),
    );
  const select = h("select", { id: "race-length" }, options);
  select.addEventListener("change", () => choose(Number(select.value)));
  const label = h("label", { for: select.id }, t("race.length"));
  return { element: h("div", { class: "race-length" }, label, select), select };
}

/** @param {boolean} on @param {(generated: boolean) => unknown} choose */
export function namesField(on, choose) {
  const element = toggle(t("race.generated"), on, choose, t("race.generated.detail"));
  return { element, input: /** @type {HTMLInputElement} */ (element.lastElementChild) };
}

/** @param {Race} race @param {Racer} racer */
export async function removeRacer(race, { id, name }) {
  const [title, body] = [t("race.remove.ask", { name }), t("race.remove.body")];
  if (await confirm({ title, body, yes: t("race.remove.yes"), danger: true })) {
    await race.send({ type: "race_remove", player: id });
  }
}

/** Picks the racer from a list, since lanes change places during a race. @param {Race} race */
export async function pickAndRemove(race) {
  const others = removable(race).sort((a, b) => a.name.localeCompare(b.name));
  const options = others.map(({ id, name }) => h("option", { value: id }, name));
  const select = h("select", { id: "race-unwanted", autofocus: true }, options);
  const label = h("label", { for: select.id }, t("race.racer"));
  let player = "";
  const run = () => {
    player = select.value;
  };
  await openDialog({
    title: t("race.remove"),
    body: [h("div", { class: "field" }, label, select), h("p", {}, t("race.remove.body"))],
    actions: [{ label: t("menu.no") }, { label: t("race.remove.yes"), kind: "danger", run }],
  }).closed;
  if (player) await race.send({ type: "race_remove", player });
}

/** The racers whom the host may remove. @param {Race} race */
const removable = ({ view }) =>
  view.players.filter(({ id }) => id !== client.player?.id && id !== view.maker);

/** @param {Race} race */
export const hasOthers = (race) => removable(race).length > 0;

/** @param {Race} race */
export async function endRace(race) {
  const key = race.view.status === "waiting" ? "race.callOff" : "race.end";
  const question = { title: t(`${key}.ask`), body: t(`${key}.body`), yes: t(key), danger: true };
  if (await confirm(question)) await race.send({ type: "race_end" });
}

/** @param {Race} race */
export async function leaveRace(race) {
  const question = { title: t("race.leave.ask"), body: t("race.leave.host"), yes: t("race.leave") };
  if (race.isHost && !(await confirm(question))) return;
  await sendUntilAnswered(() => race.send({ type: "race_leave" }), race.signal);
  if (!race.signal.aborted) navigate("/race");
}
