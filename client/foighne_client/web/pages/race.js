// "/race": making or finding a race. "/race/{id or code}": one race, from its door to its standings.

import { client } from "../games/client.js";
import { announce } from "../shell/announcer.js";
import { fill } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { createCommentary, listenForStandingsKey } from "./race/commentary.js";
import { countdown } from "./race/countdown.js";
import { door } from "./race/door.js";
import { entrance } from "./race/entrance.js";
import { gallery } from "./race/gallery.js";
import { lookAt, Race } from "./race/race.js";
import { awaitRematchAtReplays, goToRematch } from "./race/rematch.js";
import { room } from "./race/room.js";
import { notFound, removed } from "./race/stage.js";
import { calledOff, standings } from "./race/standings.js";
import { ownTable } from "./race/table.js";

/** @import { Scene } from "./race/types" */
/** @typedef {(race: Race, leaveTable: () => void) => Scene} SceneMaker */

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { params, signal }) {
  await client.start();
  if (signal.aborted) return;
  setTitle(t("shell.race"));
  if (!params.race) return void fill(root, entrance(signal));
  const view = await lookAt(params.race).catch((error) => void fill(root, notFound(error, signal)));
  if (view && !signal.aborted) return follow(root, new Race(view, signal), signal);
}

/** @param {Race} race @param {boolean} atTable @returns {SceneMaker} */
function sceneFor({ view, me }, atTable) {
  if (view.role === "removed") return removed;
  // A winner keeps their table, for the cascade, until they choose to leave it.
  if (atTable && me?.status === "won") return ownTable;
  if (view.status === "over") return view.players.some(({ game }) => game) ? standings : calledOff;
  if (!view.role) return door;
  if (view.status === "waiting") return room;
  if (view.status === "starting") return countdown;
  return me?.status === "playing" ? ownTable : gallery;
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
  let { rematch } = race.view;

  function show(atTable = maker === ownTable) {
    if (signal.aborted) return;
    if (race.view.rematch && !rematch && race.view.role && maker !== removed) {
      goToRematch(race.view.rematch);
      return;
    }
    rematch = race.view.rematch;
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
  show();
  return () => {
    scene?.destroy?.();
    if (maker === standings) awaitRematchAtReplays(race.view);
  };
}

/** What is announced while a dialog is closing is lost with it, so news waits for this. */
function closeDialogs() {
  const closing = [...document.querySelectorAll("dialog")].map((dialog) => {
    dialog.close();
    return new Promise((closed) => dialog.addEventListener("close", closed));
  });
  return Promise.all(closing);
}
