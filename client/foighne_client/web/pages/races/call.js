// The notice that calls a player to a race from anywhere on the site: an invitation to one, or the
// start of one that they have joined.

import { client } from "../../games/client.js";
import { api } from "../../net/api.js";
import { announce } from "../../shell/announcer.js";
import { h } from "../../shell/dom.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { hostName } from "../parts/player-name.js";

/** @import { RaceView } from "../../generated/wire" */

const UNTOUCHABLE_MS = 700;

/** The races that call for the player, by id, oldest first. @type {Map<string, RaceView>} */
const calling = new Map();
/** Races whose start the player has chosen to ignore. @type {Set<string>} */
const dismissed = new Set();
/** @type {Set<(view: RaceView) => boolean>} */
const silencers = new Set();
/** @type {{key: string, element: HTMLElement} | undefined} */
let shown;
let listening = false;
/** Where the focus was before it entered the notice. @type {EventTarget | null} */
let cameFrom = null;

/** Catches up with the player's races. Call it on each `hello`, as pushes may have been missed. */
export async function checkForRaces() {
  if (!listening) {
    client.onFrame("race", ({ race }) => note(race));
    client.subscribe(render);
    listening = true;
  }
  const before = new Map(calling);
  const answer = await api("GET", "/me/races").catch(() => null);
  if (!answer) return;
  // A push that came during the request is newer than its answer.
  for (const [id, view] of before) if (calling.get(id) === view) calling.delete(id);
  for (const view of [...answer.races, ...answer.invitations].reverse()) {
    if (!calling.has(view.id)) note(view);
  }
  render();
}

/**
 * Holds back the notice of these races, for as long as a page that shows them is open.
 * @param {(view: RaceView) => boolean} matches
 * @param {AbortSignal} signal
 */
export function silenceCalls(matches, signal) {
  silencers.add(matches);
  signal.addEventListener("abort", () => {
    silencers.delete(matches);
    render();
  });
  render();
}

/** @param {RaceView} view */
function note(view) {
  const me = view.players.find(({ id }) => id === client.player?.id);
  const begun = view.status === "starting" || view.status === "running";
  if (view.invitation || (begun && me?.status === "playing")) calling.set(view.id, view);
  else calling.delete(view.id);
  render();
}

function render() {
  if (!client.player) {
    calling.clear();
    dismissed.clear();
  }
  const view = [...calling.values()]
    .reverse()
    .find((view) => !dismissed.has(view.id) && ![...silencers].some((matches) => matches(view)));
  const key = view ? `${view.id} ${words(view)}` : undefined;
  if (key === shown?.key) return;
  removeNotice();
  if (!view || !key) return;
  const element = notice(view);
  shown = { key, element };
  // It arrives unasked, so a tap that was already on its way to a card must go through it.
  element.style.pointerEvents = "none";
  setTimeout(() => element.style.removeProperty("pointer-events"), UNTOUCHABLE_MS);
  element.addEventListener("focusin", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && element.contains(relatedTarget)))
      cameFrom = relatedTarget;
  });
  // First in the page, so that it is the first stop for the Tab key.
  document.body.prepend(element);
  announce(words(view));
}

/** If the focus went with the notice, a screen reader would start again from the top of the page. */
function removeNotice() {
  if (shown?.element.contains(document.activeElement)) {
    const isThere = cameFrom instanceof HTMLElement && cameFrom.isConnected;
    const target = isThere ? cameFrom : document.querySelector("main");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }
  shown?.element.remove();
  shown = undefined;
}

/** @param {RaceView} view */
function words(view) {
  const { invitation, code } = view;
  const name = hostName(view);
  if (!invitation) return t("race.call.begun", { code });
  // A generated name would make the group's own leader look like a stranger.
  if (invitation === "group" && view.generated_names) return t("race.call.groupUnnamed");
  return name ? t(`race.call.${invitation}`, { name }) : t("race.call.invited", { code });
}

/** @param {RaceView} view */
function notice(view) {
  const { id: race, invitation } = view;
  const go = async () => {
    // If joining is refused, the race's own page says why.
    if (invitation) await client.send({ type: "race_join", race }).catch(() => {});
    if (location.pathname !== `/race/${race}`) navigate(`/race/${race}`);
  };
  const dismiss = () => {
    dismissed.add(race);
    render();
    // Tell the host, who may be waiting. If that fails, the invitation lapses at the start.
    if (invitation)
      client.send({ type: "race_leave", race }).then(
        () => dismissed.delete(race),
        () => {},
      );
  };
  return h(
    "section",
    { class: "race-call", "aria-label": t("shell.race") },
    h("p", {}, words(view)),
    h("button", { class: "race-go", onclick: go }, t(invitation ? "race.join" : "race.call.go")),
    h("button", { onclick: dismiss }, t("menu.no")),
  );
}
