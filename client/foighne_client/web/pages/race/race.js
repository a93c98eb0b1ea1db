// One race, as this player follows it through reloads, lost networks and other devices.

import { client } from "../../games/client.js";
import { Listeners } from "../../games/listeners.js";
import { api, isRetryable, Refusal } from "../../net/api.js";
import { Deadline } from "../parts/deadline.js";
import { giveColours } from "./token.js";

/** @import { RaceView, Racer } from "./types" */

const LOOK_AGAIN_MS = 2000;
const LAST_MINUTE_MS = 60_000;

/** @param {string} idOrCode @returns {Promise<RaceView>} */
export const lookAt = (idOrCode) => api("GET", `/races/${encodeURIComponent(idOrCode)}`);

/** @param {string} verb @param {Record<string, unknown>} fields */
export async function command(verb, fields) {
  const answer = await client.send({ type: `race_${verb}`, ...fields });
  return /** @type {{race: RaceView}} */ (answer).race;
}

export class Race {
  /** @type {Listeners<void>} */
  #listeners = new Listeners();
  subscribe = this.#listeners.add;
  #nextLook = 0;
  #signal;
  /** The racers, from the leader down. @type {Racer[]} */
  field = [];

  /** @param {RaceView} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.view = view;
    this.#signal = signal;
    this.clock = new Deadline(() => this.#listeners.emit(), signal);
    const stops = [
      client.onFrame("race", (frame) => this.#take(/** @type {{race: RaceView}} */ (frame).race)),
      client.onFrame("hello", () => this.#catchUp()),
      client.subscribe(() => this.#listeners.emit()),
      () => clearTimeout(this.#nextLook),
    ];
    for (const stop of stops) signal.addEventListener("abort", stop);
    this.#take(view);
    this.#catchUp();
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

  /** A racer's place, or what it is so far. Those level on cards home share one. @param {Racer} racer */
  rank(racer) {
    return (
      racer.place ?? this.field.filter(({ place, home }) => place || home > racer.home).length + 1
    );
  }

  /** Rejects with a Refusal. @param {string} verb @param {Record<string, unknown>} [fields] */
  async ask(verb, fields) {
    try {
      await command(verb, { race: this.view.id, ...fields });
    } catch (error) {
      // A refusal means that the race is not as the page thought.
      if (error instanceof Refusal && !isRetryable(error)) await this.#catchUp();
      throw error;
    }
  }

  /** Looks first, because another device may have changed the player's part meanwhile. */
  async #catchUp() {
    clearTimeout(this.#nextLook);
    const known = this.view;
    try {
      const view = await lookAt(known.id);
      if (this.#signal.aborted) return;
      // A look that set out before the player joined must not put them back at the door.
      if (view.role === null && this.view !== known) return;
      if (view.role === null || view.role === "removed") return this.#take(view);
      // The answer comes in order with the pushes, which a look does not. Watching would take a
      // racer out of the race until the cards are dealt; after that, joining could be refused.
      await command(view.role === "racer" && !view.game ? "join" : "watch", { race: view.id });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "not_found") this.#lookLater();
    }
  }

  #lookLater() {
    clearTimeout(this.#nextLook);
    if (this.#signal.aborted) return;
    const look = () => (document.hidden ? this.#lookLater() : this.#catchUp());
    this.#nextLook = setTimeout(look, LOOK_AGAIN_MS);
  }

  /** @param {RaceView} view */
  #take(view) {
    if (view.id !== this.view.id) return;
    this.view = view;
    giveColours(view.players);
    // The server tells only the people in a race, so someone at its door has to keep looking.
    if (view.role === null && view.status !== "over") this.#lookLater();
    else clearTimeout(this.#nextLook);
    // Whoever got there first stays ahead, so that lanes change places only on an overtaking.
    const was = new Map(this.field.map(({ id }, n) => [id, n]));
    const before = (/** @type {Racer} */ { id }) => was.get(id) ?? was.size;
    const last = view.players.length + 1;
    this.field = view.players.toSorted(
      (a, b) => (a.place ?? last) - (b.place ?? last) || b.home - a.home || before(a) - before(b),
    );
    this.clock.set(view.starts_in_ms ?? view.ends_in_ms ?? 0);
    this.#listeners.emit();
  }
}
