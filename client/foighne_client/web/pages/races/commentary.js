// A race in words: its news as it happens, and its standings when asked for.

import { client } from "../../games/client.js";
import { announce } from "../../shell/announcer.js";
import { speakDuration } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { onStandingsKey } from "../parts/standings-key.js";

/** @import { Race } from "./race.js" */
/** @import { RaceView, Racer } from "../../generated/wire" */

const LEADERS_READ = 5;
const ARRIVALS_NAMED = 3;

/** Returns a function that describes what has changed since its last call. @param {Race} race */
export function createCommentary(race) {
  let before = race.view;
  let warned = false;
  return () => {
    const { view, isLastMinute } = race;
    const news = view.role && view.role !== "removed" && before.role ? changes(race, before) : [];
    if (isLastMinute && !warned && view.role) {
      warned = true;
      news.push(t("race.said.lastMinute"));
    }
    before = view;
    return news.filter(Boolean).join(" ");
  };
}

/** @param {Race} race @param {RaceView} before */
function changes(race, before) {
  const { view, me } = race;
  const was = new Map(before.players.map((racer) => [racer.id, racer.status]));
  const others = race.order.filter((racer) => racer !== me);
  const arrived = others.filter(({ id }) => !was.has(id));
  const finished = others.filter(({ id, status }) => status === "won" && was.get(id) !== "won");
  const turned = view.status !== before.status && view.status;
  return [
    ...(arrived.length > ARRIVALS_NAMED
      ? [t("race.said.crowd", { count: view.players.length })]
      : arrived.map(({ name }) => t("race.said.joined", { name }))),
    view.minutes !== before.minutes &&
      t("race.said.length", { length: t("format.minutes", { count: view.minutes }) }),
    view.generated_names !== before.generated_names && me && t("race.said.name", { name: me.name }),
    view.host !== before.host &&
      view.host_name &&
      (race.isHost ? t("race.said.youHost") : t("race.said.host", { name: view.host_name })),
    turned === "starting" && t("race.said.starting"),
    turned === "running" && t("race.said.go"),
    ...finished.map(({ name, place }) =>
      place === 1
        ? t("race.said.first", { name })
        : t("race.said.finished", { name, place: place ?? "" }),
    ),
    turned === "over" && t("race.over"),
    turned === "over" && me?.place && t("race.yourPlace", { place: me.place }),
  ];
}

/** Whether another racer has gone from the race with their game unfinished. @param {Racer} racer */
export const isAway = ({ id, here, status, place }) =>
  !here && status === "playing" && !place && id !== client.player?.id;

/** @param {Race} race @param {Racer} racer */
export function describeRacer(race, racer) {
  const { id, status, home, time_ms } = racer;
  const aside = id === client.player?.id ? "race.said.you" : isAway(racer) && "race.said.away";
  const name = aside ? t(aside, { name: racer.name }) : racer.name;
  const cards = t("race.home", { count: home });
  const time = speakDuration(time_ms ?? 0);
  return t(`race.said.racer.${status}`, { place: race.rank(racer), name, cards, time });
}

/** Announces the leaders, the player's own place and the time left. @param {Race} race */
export function readStandings(race) {
  const read = race.order.filter((racer, n) => n < LEADERS_READ || racer === race.me);
  const left = t("race.said.left", { time: speakDuration(race.clock.left) });
  const lines = read.map((racer) => describeRacer(race, racer));
  announce([...lines, race.view.status === "running" ? left : t("race.over")].join(" "));
}

/** @param {Race} race @param {AbortSignal} signal */
export function listenForStandingsKey(race, signal) {
  const hasBegun = () => race.view.status === "running" || race.order[0]?.place;
  onStandingsKey(() => hasBegun() && readStandings(race), signal);
}
