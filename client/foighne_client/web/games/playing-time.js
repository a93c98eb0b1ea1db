import { load, save } from "./storage.js";

/** @import { GameView } from "../generated/wire" */

export const TIME = "time.";
// A view is a little old by the time that it arrives.
const TOLERANCE_MS = 1000;

/**
 * Decides whose clock an online game shows. That is the server's, except that the server cannot
 * time play that it does not see: from the start of an outage until the server has caught up, the
 * page keeps the time, and reports it with each action.
 */
export class PlayingTime {
  keptByPage = false;
  #onScreen = false;
  #game;

  /** @param {import("./online.js").OnlineGame} game */
  constructor(game) {
    this.#game = game;
  }

  /** Carries on from before a reload. @param {number} [lastActionMs] of the unsent actions */
  restore(lastActionMs = 0) {
    const game = this.#game;
    const ms = Math.max(lastActionMs, load(TIME + game.saved.id) ?? 0);
    if (!ms) return;
    this.keptByPage = true;
    game.setClock(false, Math.max(ms, game.elapsedMs()));
  }

  takeOver() {
    this.keptByPage = this.#game.saved.status === "playing";
    this.update();
  }

  /** @param {boolean} onScreen */
  show(onScreen) {
    this.#onScreen = onScreen;
    this.update();
    if (this.keptByPage && !onScreen) save(TIME + this.#game.saved.id, this.#game.elapsedMs());
  }

  /**
   * @param {GameView} view
   * @param {{caughtUp: boolean, movedElsewhere: boolean}} facts `caughtUp`: online, with no queue
   */
  receiveView(view, { caughtUp, movedElsewhere }) {
    const game = this.#game;
    const agrees = caughtUp && view.elapsed_ms > game.elapsedMs() - TOLERANCE_MS;
    if (this.keptByPage && !(agrees || movedElsewhere || view.status !== "playing")) return;
    if (this.keptByPage) save(TIME + view.id, null);
    this.keptByPage = false;
    game.setClock(view.clock_running, view.elapsed_ms);
  }

  /** Starts or stops the clock by the server's rule. Call it after each change to the view. */
  update() {
    const game = this.#game;
    const { paused, moves, foundations } = game.view;
    const won = Object.values(foundations).every((count) => count === 13);
    const started = moves > 0 || game.elapsedMs() > 0;
    if (paused || won || game.restoring) game.setClock(false);
    else if (this.keptByPage || game.unsaved) game.setClock(this.#onScreen && started);
  }
}
