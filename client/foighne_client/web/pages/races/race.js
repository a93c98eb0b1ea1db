// The page's state of one race, kept in sync across reloads, reconnections and other devices.

import { client } from "../../games/client.js";
import { Listeners } from "../../games/listeners.js";
import { api, isRetryable, Refusal } from "../../net/api.js";
import { refresh } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { Deadline } from "../parts/deadline.js";
import { hostName, labelledName } from "../parts/player-name.js";
import { assignColours } from "./avatar.js";

/** @import { RaceView, Racer } from "../../generated/wire" */
/** @import { Outgoing } from "../../net/connection.js" */
/** @template C @typedef {C extends {race: string} ? Omit<C, "race"> : never} WithoutRace */

const POLL_MS = 2000;
const LAST_MINUTE_MS = 60_000;

/** @param {string} race its id or its code */
export const fetchRace = (race) => api("GET", "/races/{race}", { race });

/** Wherever they are shown, namesakes are "Seán (1)" and "Seán (2)", and a bot says so. @param {Racer} racer */
function withShownName(racer) {
  const { name, namesake: number, bot } = racer;
  const numbered = number ? t("race.namesake", { name, number }) : name;
  return { ...racer, name: labelledName({ name: numbered, bot }) };
}

export class Race {
  /** @type {Listeners<void>} */
  #listeners = new Listeners();
  subscribe = this.#listeners.add;
  #pollTimer = 0;
  #askedForRematch = false;
  /** The racers, from the leader down. @type {Racer[]} */
  order = [];

  /** @param {RaceView} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.view = view;
    this.signal = signal;
    this.clock = new Deadline(() => this.#listeners.emit(), signal);
    const stops = [
      client.onFrame("race", ({ race }) => {
        this.#apply(race);
        // Someone who was too late is not pushed this race, only the invitation to its rematch.
        if (race.invitation && this.view.status === "over" && !this.view.rematch) this.#resync();
      }),
      client.onFrame("hello", () => this.#onReconnected()),
      client.subscribe(() => this.#listeners.emit()),
      () => clearTimeout(this.#pollTimer),
    ];
    for (const stop of stops) signal.addEventListener("abort", stop);
    this.#apply(view);
    this.#resync();
  }

  get me() {
    return this.view.players.find(({ id }) => id === client.player?.id);
  }

  get isHost() {
    return this.view.host === client.player?.id;
  }

  get isLastMinute() {
    return this.view.status === "running" && this.clock.left <= LAST_MINUTE_MS;
  }

  /** A racer's final or current place. Racers with as many cards home share one. @param {Racer} racer */
  rank(racer) {
    return (
      racer.place ?? this.order.filter(({ place, home }) => place || home > racer.home).length + 1
    );
  }

  /** Sends a command about this race. Rejects with a Refusal. @param {WithoutRace<Outgoing>} command */
  async send(command) {
    try {
      await client.send({ ...command, race: this.view.id });
    } catch (error) {
      // A refusal means that the page's view of the race is stale, so fetch it again.
      if (error instanceof Refusal && !isRetryable(error)) await this.#resync();
      throw error;
    }
  }

  /** A member skips the fetch, which could hang on a kept-alive connection that the outage broke. */
  #onReconnected() {
    const { id: race, role } = this.view;
    if (role !== "racer" && role !== "watcher") this.#resync();
    else client.send({ type: "race_here", race }).catch(() => this.#resync());
  }

  /** Fetches the race, and tells the server that this connection is at it. */
  async #resync() {
    clearTimeout(this.#pollTimer);
    const known = this.view;
    try {
      const view = await fetchRace(known.id);
      if (this.signal.aborted) return;
      // A fetch that began before the player joined is stale, and would show the join form again.
      if (view.role === null && this.view !== known) return;
      // Someone who is too late says so once, to be invited to the rematch.
      const isLate = view.role === null && view.status === "running" && !this.#askedForRematch;
      if ((view.role === null && !isLate) || view.role === "removed") return this.#apply(view);
      // Use the socket's reply, which unlike a REST reply is ordered with the pushes.
      await client.send({ type: "race_here", race: view.id });
      this.#askedForRematch ||= isLate;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The player has left the race's group. Mounted afresh, the page says so.
      if (error.reason === "members_only" && !this.signal.aborted) refresh();
      else if (error.code !== "not_found") this.#pollLater();
    }
  }

  #pollLater() {
    clearTimeout(this.#pollTimer);
    if (this.signal.aborted) return;
    const poll = () => (document.hidden ? this.#pollLater() : this.#resync());
    this.#pollTimer = setTimeout(poll, POLL_MS);
  }

  /** @param {RaceView} received */
  #apply(received) {
    if (received.id !== this.view.id) return;
    const players = received.players.map(withShownName);
    const view = { ...received, players, host_name: hostName(received) };
    this.view = view;
    assignColours(view.players);
    // The server pushes only to members of the race, so anyone else has to poll.
    if (view.role === null && view.status !== "over") this.#pollLater();
    else clearTimeout(this.#pollTimer);
    // Ties keep their previous order, so that lanes change places only on an overtaking.
    const was = new Map(this.order.map(({ id }, n) => [id, n]));
    const before = (/** @type {Racer} */ { id }) => was.get(id) ?? was.size;
    const last = view.players.length + 1;
    this.order = [...view.players].sort(
      (a, b) => (a.place ?? last) - (b.place ?? last) || b.home - a.home || before(a) - before(b),
    );
    this.clock.set(view.starts_in_ms ?? view.ends_in_ms ?? 0);
    this.#listeners.emit();
  }
}
