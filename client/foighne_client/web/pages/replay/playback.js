// A replay's current position and its timer. It draws nothing.

import { Listeners } from "../../games/listeners.js";

/** @import { ClosedGame, GameReview, TableView } from "../../generated/wire" */
/**
 * How the position was reached, which decides whether cards glide and what is said.
 * @typedef {"stepped" | "played" | "scrubbed" | "quietly"} Cause
 */

/** Moves a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8];

export class Playback {
  /** How many moves have been made. */
  at = 0;
  playing = false;
  speed = 2;
  /** @type {GameReview | null} */
  review = null;
  /** Whether the coach's move is on show, in place of the one that was made. */
  showsBetter = false;
  #timer = 0;
  /** @type {Listeners<Cause>} */
  #listeners = new Listeners();
  subscribe = this.#listeners.add;

  /** @param {ClosedGame} game @param {TableView[]} tables @param {AbortSignal} signal */
  constructor(game, tables, signal) {
    this.game = game;
    this.tables = tables;
    this.length = game.moves.length;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Pauses at this position, clamped to the game's length. @param {number} at @param {Cause} [cause] */
  go(at, cause = "stepped", showsBetter = false) {
    this.playing = false;
    this.showsBetter = showsBetter;
    this.#reach(Math.min(Math.max(at, 0), this.length), cause);
  }

  /** Plays or pauses. From the end, it plays from the deal. */
  toggle() {
    if (this.playing || !this.length) return this.go(this.at);
    this.playing = true;
    this.showsBetter = false;
    this.#reach(this.at < this.length ? this.at + 1 : 0, "played");
  }

  /** @param {GameReview} review */
  setReview(review) {
    this.review = review;
    this.#listeners.emit("quietly");
  }

  /** @param {number} at @param {Cause} cause */
  #reach(at, cause) {
    clearTimeout(this.#timer);
    this.at = at;
    if (at === this.length) this.playing = false;
    if (this.playing)
      this.#timer = setTimeout(() => this.#reach(at + 1, "played"), 1000 / this.speed);
    this.#listeners.emit(cause);
  }
}
