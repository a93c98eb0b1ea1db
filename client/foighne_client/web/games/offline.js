import { Refusal } from "../net/api.js";
import { BaseGame, causeOf } from "./game.js";
import { keep, recall } from "./storage.js";

/** @import { Action, Change, Draw, GameView, Outcome } from "./types" */
/** @import { Rules } from "./runtime.js" */
/** @import { Uploads } from "./uploads.js" */

/**
 * An offline game is its deal and its actions.
 * @typedef {object} Log
 * @property {string} id
 * @property {string | null} player
 * @property {Draw} draw
 * @property {string} seed
 * @property {boolean} chosen whether the player named the seed
 * @property {Action[]} actions
 * @property {boolean} paused
 */

const MAX_ACTIONS = 20_000;
const CLOCK_SAVE_MS = 2000;
const FULL = { code: "limit_reached", message: "This game has too many actions." };
export const NOT_SAVED = {
  code: "unavailable",
  reason: "storage",
  message: "This browser will not let the game be saved.",
};

/** A game dealt by the page. Its log in storage is the truth, so that tabs can share it. */
export class OfflineGame extends BaseGame {
  unsaved = 0;
  #log;
  #rules;
  #solo;
  #uploads;
  #onScreen = false;
  #saver = 0;

  /**
   * @param {Log} log
   * @param {Rules} rules
   * @param {Uploads} uploads
   */
  constructor(log, rules, uploads) {
    const solo = rules("Solo", log.seed, log.draw, log.actions);
    super(viewOf(log, solo, savedClock(log.id)), (action) => this.#act(action));
    this.#log = log;
    this.#rules = rules;
    this.#solo = solo;
    this.#uploads = uploads;
    this.setClock(false, this.view.elapsed_ms);
  }

  targets = (/** @type {string} */ card) => this.#solo("targets", card);
  pause = () => this.#setPaused(true);
  resume = () => this.#setPaused(false);
  hint = () =>
    Promise.reject(new Refusal({ code: "needs_server", message: "Hints need the server." }));

  /** @param {boolean} onScreen */
  show(onScreen) {
    if (onScreen === this.#onScreen) return;
    this.#onScreen = onScreen;
    this.#publish({ cause: "sync" });
  }

  /** Takes in what another tab has done with this game. */
  catchUp() {
    /** @type {Log | null} */
    const log = recall("offline");
    if (log?.id !== this.#log.id) {
      // Another tab has left the game, and seen to its upload.
      if (this.#solo("act", { type: "resign" }).refusal) return;
      return this.#publish({ cause: "sync" });
    }
    const news = log.actions.slice(this.#log.actions.length);
    if (!news.length && log.paused === this.#log.paused) return;
    this.#log = log;
    const [outcome] = news.map((action) => this.#solo("act", action));
    if (news.length !== 1) this.#publish({ cause: "sync" });
    else this.#publish({ ...outcome, cause: causeOf(news[0].type), elsewhere: true });
  }

  /** @param {Action} action */
  #act(action) {
    this.catchUp();
    const log = this.#log;
    const full = log.actions.length >= MAX_ACTIONS && action.type !== "resign";
    /** @type {Outcome} */
    const outcome = full ? { refusal: FULL } : this.#solo("act", action);
    let { refusal } = outcome;
    if (!refusal) {
      const made = action.move ? { ...action, move: outcome.move } : action;
      const next = { ...log, paused: false, actions: [...log.actions, made] };
      const view = this.#compose(next);
      if (this.#queueUpload(view) && keep("offline", next)) {
        this.#log = next;
        return this.#publish({ ...outcome, cause: causeOf(action.type) }, view);
      }
      // The game goes on, so no result of it may be counted yet.
      if (view.status !== "playing") this.#uploads.withdraw(log.id);
      this.#solo = this.#rules("Solo", log.seed, log.draw, log.actions);
      refusal = NOT_SAVED;
    }
    this.present(this.view, { cause: "refused", move: action.move, refusal });
  }

  /**
   * A closed game goes to the uploads before its log says so, so that a crash loses no result.
   * @param {GameView} view
   */
  #queueUpload({ status, undos }) {
    const { id, player, draw, seed, actions } = this.#log;
    if (status === "playing" || !actions.length) return true;
    return this.#uploads.add({ id, player, draw, seed, moves: this.#solo("moves"), undos }, status);
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.catchUp();
    if (this.view.status === "playing") {
      this.#log = { ...this.#log, paused };
      keep("offline", this.#log);
    }
    this.#publish({ cause: "sync" });
  }

  /** @param {Log} log */
  #compose(log) {
    return viewOf(log, this.#solo, Math.max(this.elapsedMs(), savedClock(log.id)));
  }

  /** @param {Omit<Change, "view" | "before">} change */
  #publish(change, view = this.#compose(this.#log)) {
    const running = this.#onScreen && view.status === "playing" && view.seq > 0 && !view.paused;
    this.setClock(running, view.elapsed_ms);
    this.#saveClock();
    clearInterval(this.#saver);
    if (running) this.#saver = setInterval(() => this.#saveClock(), CLOCK_SAVE_MS);
    this.present({ ...view, clock_running: running }, change);
  }

  // The clock is kept apart from the log, so that saving it cannot write over another tab's move.
  #saveClock() {
    const { id } = this.#log;
    const ms = this.elapsedMs();
    if (ms > savedClock(id) && recall("offline")?.id === id) keep("clock", { game: id, ms });
  }
}

/** @param {string} id */
function savedClock(id) {
  const clock = recall("clock");
  return clock?.game === id ? clock.ms : 0;
}

/**
 * @param {Log} log
 * @param {import("./runtime.js").PythonObject} solo
 * @param {number} ms
 * @returns {GameView}
 */
function viewOf({ id, draw, seed, chosen, actions, paused }, solo, ms) {
  const ruled = solo("view", ms);
  const last = actions.at(-1);
  return {
    ...ruled,
    id,
    draw,
    seq: actions.length,
    kind: "offline",
    ranked: false,
    unranked_because: "offline",
    seed: chosen || ruled.status !== "playing" ? seed : null,
    last: last ? { type: last.type, move: last.move ?? null, id: null } : null,
    elapsed_ms: ms,
    ranked_ms: ms,
    clock_running: false,
    paused: paused && ruled.status === "playing",
    can_hint: false,
    assisted: false,
    held: false,
    day: null,
    race: null,
  };
}
