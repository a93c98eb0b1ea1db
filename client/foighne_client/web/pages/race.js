// "/race": creating or finding a race. "/race/{id or code}": one race, from joining to standings.

import { client } from "../games/client.js";
import { announce } from "../shell/announcer.js";
import { fill } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { silenceCalls } from "./races/call.js";
import { createCommentary, listenForStandingsKey } from "./races/commentary.js";
import { countdownScene } from "./races/countdown.js";
import { joinScene } from "./races/join.js";
import { landingPage } from "./races/landing.js";
import { lobbyScene } from "./races/lobby.js";
import { fetchRace, Race } from "./races/race.js";
import { goToRematch } from "./races/rematch.js";
import { notFound, removedScene } from "./races/scene.js";
import { calledOffScene, standingsScene } from "./races/standings.js";
import { tableScene } from "./races/table.js";
import { watchScene } from "./races/watch.js";

/** @import { Scene } from "./races/scene.js" */
/** @typedef {(race: Race, leaveTable: () => void) => Scene} SceneMaker */

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  // The connection may be at the race already, if it has just made it or been taken along to it.
  let race = /** @type {Race | undefined} */ (undefined);
  if (params.race) signal.addEventListener("abort", () => sayAway(params.race, race?.view));
  await client.start();
  if (signal.aborted) return;
  setTitle(t("shell.race"));
  if (!params.race) {
    // This page has its own list of the races that the player is in.
    silenceCalls(({ invitation }) => !invitation, signal);
    return void fill(root, landingPage(signal, query.get("group")));
  }
  silenceCalls(({ id }) => id === params.race, signal);
  const view = await fetchRace(params.race).catch(
    (error) => void fill(root, notFound(error, signal)),
  );
  if (!view || signal.aborted) return;
  race = new Race(view, signal);
  return follow(root, race, signal);
}

/**
 * Tells the server that the page has left a race, unless it is back at it or at its rematch.
 * @param {string} race its id or its code
 * @param {import("../generated/wire").RaceView} [view]
 */
function sayAway(race, view) {
  const stays = [race, view?.id, view?.rematch].some((to) => location.pathname === `/race/${to}`);
  // A lost connection is at no race, so a failure needs no retry.
  if (!stays) client.send({ type: "race_away", race }).catch(() => {});
}

/** @param {Race} race @param {boolean} atTable @returns {SceneMaker} */
function sceneFor({ view, me }, atTable) {
  if (view.role === "removed") return removedScene;
  // A winner keeps their table, for the cascade, until they choose to leave it.
  if (atTable && me?.status === "won") return tableScene;
  if (view.status === "over")
    return view.players.some(({ game }) => game) ? standingsScene : calledOffScene;
  if (!view.role) return joinScene;
  if (view.status === "waiting") return lobbyScene;
  if (view.status === "starting") return countdownScene;
  return me?.status === "playing" ? tableScene : watchScene;
}

/** @param {HTMLElement} root @param {Race} race @param {AbortSignal} signal */
function follow(root, race, signal) {
  /** @type {SceneMaker | undefined} */
  let maker;
  /** @type {Scene | undefined} */
  let scene;
  /** @type {Promise<unknown>} */
  let dialogsClosed = Promise.resolve();
  const commentary = createCommentary(race);
  let { rematch, status } = race.view;
  let wasCutOff = false;

  function show(atTable = maker === tableScene) {
    if (signal.aborted) return;
    const called = race.view.rematch && !rematch;
    wasCutOff ||= client.connection !== "online";
    const missedEnd = wasCutOff && status !== "over";
    ({ rematch, status } = race.view);
    if (called && race.view.role && maker !== removedScene) goToRematch(race, signal, missedEnd);
    const wanted = sceneFor(race, atTable);
    if (wanted !== maker) {
      const first = !scene;
      dialogsClosed = closeDialogs();
      scene?.destroy?.();
      maker = wanted;
      scene = wanted(race, () => show(false));
      fill(root, scene.element);
      scrollTo(0, 0);
      if (!first) root.querySelector("h1")?.focus({ preventScroll: true });
    }
    scene?.update?.();
    const news = commentary();
    if (news) dialogsClosed.then(() => (scene?.say ?? announce)(news));
  }

  setTitle(t("race.named", { code: race.view.code }));
  race.subscribe(() => show());
  listenForStandingsKey(race, signal);
  const isRacing = () => race.view.status !== "over" && maker === tableScene;
  silenceCalls(({ id }) => id === race.view.id || isRacing(), signal);
  show();
  return () => scene?.destroy?.();
}

/** Resolves once every dialog has closed. An announcement made before then would be lost. */
function closeDialogs() {
  const closing = [...document.querySelectorAll("dialog")]
    .filter((dialog) => !dialog.matches(".loss"))
    .map((dialog) => {
      dialog.close();
      return new Promise((closed) => dialog.addEventListener("close", closed));
    });
  return Promise.all(closing);
}
