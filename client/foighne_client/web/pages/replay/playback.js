// Where a replay stands, and its clock. It draws nothing.

import { Listeners } from "../../games/listeners.js";

/** @import { Analysis, ClosedGame } from "../parts/wire" */
/** @import { TableView } from "../../games/types" */
/**
 * How the position was reached, which decides whether cards glide and what is said.
 * @typedef {"stepped" | "played" | "scrubbed" | "quietly"} How
 */

/** Moves a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8];

export class Playback {
  /** How many moves have been made. */
  at = 0;
  playing = false;
  speed = 2;
  /** @type {Analysis | null} */
  analysis = null;
  /** Whether the solver's move is on show, in place of the one that was made. */
  advising = false;
  #timer = 0;
  /** @type {Listeners<How>} */
  #listeners = new Listeners();
  subscribe = this.#listeners.add;

  /** @param {ClosedGame} game @param {TableView[]} tables @param {AbortSignal} signal */
  constructor(game, tables, signal) {
    this.game = game;
    this.tables = tables;
    this.length = game.moves.length;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** The position in which the solver would have played otherwise. */
  get fork() {
    const { lost_at, better } = this.analysis ?? {};
    return lost_at ? lost_at - 1 : better ? this.length : null;
  }

  /** Stops, at this position or the nearest that there is. @param {number} at @param {How} [how] */
  go(at, how = "stepped", advising = false) {
    this.playing = false;
    this.advising = advising;
    this.#reach(Math.min(Math.max(at, 0), this.length), how);
  }

  /** Plays or pauses. From the end, it plays from the deal. */
  toggle() {
    if (this.playing || !this.length) return this.go(this.at);
    this.playing = true;
    this.advising = false;
    this.#reach(this.at < this.length ? this.at + 1 : 0, "played");
  }

  /** @param {Analysis} analysis */
  learn(analysis) {
    this.analysis = analysis;
    this.#listeners.emit("quietly");
  }

  /** @param {number} at @param {How} how */
  #reach(at, how) {
    clearTimeout(this.#timer);
    this.at = at;
    if (at === this.length) this.playing = false;
    if (this.playing)
      this.#timer = setTimeout(() => this.#reach(at + 1, "played"), 1000 / this.speed);
    this.#listeners.emit(how);
  }
}
