import { MAX_ACTIONS } from "../generated/constants.js";
import { Refusal } from "../net/api.js";
import { BaseGame, causeOf } from "./game.js";
import { load, save } from "./storage.js";

/** @import { Action, LocalGame, Outcome, PythonObject, Rules } from "./rules" */
/** @import { Change } from "./types" */
/** @import { Draw, GameView } from "../generated/wire" */
/** @import { Uploads } from "./uploads.js" */

/**
 * An offline game is its deal and its actions.
 * @typedef {object} Log
 * @property {string} id
 * @property {string | null} player
 * @property {Draw} draw
 * @property {string} seed
 * @property {GameView["variant"]} [variant] missing from a game that version 1.0 stored
 * @property {boolean} chosen whether the player named the seed
 * @property {Action[]} actions
 * @property {boolean} paused
 */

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
  #local;
  #uploads;
  #onScreen = false;
  #clockTimer = 0;

  /**
   * @param {Log} log
   * @param {Rules} rules
   * @param {Uploads} uploads
   * @param {import("../net/platform.js").Platform} platform
   */
  constructor(log, rules, uploads, platform) {
    const local = rules("LocalGame", log.seed, log.draw, log.actions, log.variant ?? "standard");
    super(viewOf(log, local, savedClock(log.id)), platform);
    this.#log = log;
    this.#rules = rules;
    this.#local = local;
    this.#uploads = uploads;
    this.setClock(false, this.view.elapsed_ms);
  }

  targets = (/** @type {string} */ card) => this.#local("targets", card);
  suggest = () => this.#local("suggest");
  safeMove = () => this.#local("safe_move");
  pause = () => this.#setPaused(true);
  resume = () => this.#setPaused(false);
  hint = () =>
    Promise.reject(new Refusal({ code: "needs_server", message: "Hints need the server." }));

  /** @param {boolean} onScreen */
  show(onScreen) {
    if (onScreen === this.#onScreen) return;
    this.#onScreen = onScreen;
    this.#update({ cause: "sync" });
  }

  /** Applies whatever another tab has added to the log. */
  catchUp() {
    /** @type {Log | null} */
    const log = load("offline");
    if (log?.id !== this.#log.id) {
      // Another tab has left the game, and has queued its upload.
      if (this.#local("act", { type: "resign" }).refusal) return;
      return this.#update({ cause: "sync" });
    }
    const added = log.actions.slice(this.#log.actions.length);
    if (!added.length && log.paused === this.#log.paused) return;
    this.#log = log;
    const [outcome] = added.map((action) => this.#local("act", action));
    if (added.length !== 1) this.#update({ cause: "sync" });
    else this.#update({ ...outcome, cause: causeOf(added[0].type), elsewhere: true });
  }

  /** @param {Action} action */
  act(action) {
    this.catchUp();
    const log = this.#log;
    const full = log.actions.length >= MAX_ACTIONS && action.type !== "resign";
    /** @type {Outcome} */
    const outcome = full ? { refusal: FULL } : this.#local("act", action);
    let { refusal } = outcome;
    if (!refusal) {
      const made = action.move && outcome.move ? { ...action, move: outcome.move } : action;
      const next = { ...log, paused: false, actions: [...log.actions, made] };
      const view = this.#viewAt(next);
      if (this.#queueUpload(view) && save("offline", next)) {
        this.#log = next;
        return this.#update({ ...outcome, cause: causeOf(action.type) }, view);
      }
      // The action is refused and the game goes on, so take back the result that was queued.
      if (view.status !== "playing") this.#uploads.withdraw(log.id);
      this.#local = this.#rules(
        "LocalGame",
        log.seed,
        log.draw,
        log.actions,
        log.variant ?? "standard",
      );
      refusal = NOT_SAVED;
    }
    this.publish(this.view, { cause: "refused", move: action.move, refusal });
  }

  /**
   * Queues the result before the log records the end, so that a crash between loses nothing.
   * @param {GameView} view
   */
  #queueUpload({ status, undos }) {
    const { id, player, draw, seed, variant, actions } = this.#log;
    if (status === "playing" || !actions.length) return true;
    return this.#uploads.add(
      { id, player, draw, seed, variant, moves: this.#local("moves"), undos },
      status,
    );
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.catchUp();
    if (this.view.status === "playing") {
      this.#log = { ...this.#log, paused };
      save("offline", this.#log);
    }
    this.#update({ cause: "sync" });
  }

  /** @param {Log} log */
  #viewAt(log) {
    return viewOf(log, this.#local, Math.max(this.elapsedMs(), savedClock(log.id)));
  }

  /** @param {Omit<Change, "view" | "before">} change */
  #update(change, view = this.#viewAt(this.#log)) {
    const running = this.#onScreen && view.status === "playing" && view.seq > 0 && !view.paused;
    this.setClock(running, view.elapsed_ms);
    this.#saveClock(running);
    this.publish({ ...view, clock_running: running }, change);
  }

  /**
   * The clock is stored apart from the log, so that saving it cannot overwrite another tab's move.
   * @param {boolean} repeat
   */
  #saveClock(repeat) {
    this.platform.clearTimeout(this.#clockTimer);
    if (repeat)
      this.#clockTimer = this.platform.setTimeout(() => this.#saveClock(true), CLOCK_SAVE_MS);
    const { id } = this.#log;
    const ms = this.elapsedMs();
    if (ms > savedClock(id) && load("offline")?.id === id) save("clock", { game: id, ms });
  }
}

/** @param {string} id */
function savedClock(id) {
  const clock = load("clock");
  return clock?.game === id ? clock.ms : 0;
}

/**
 * @param {Log} log
 * @param {PythonObject<LocalGame>} local
 * @param {number} ms
 * @returns {GameView}
 */
function viewOf({ id, draw, seed, chosen, actions, paused }, local, ms) {
  const fromRules = local("view", ms);
  const last = actions.at(-1);
  const why = fromRules.variant === "standard" ? "offline" : "variant";
  return {
    ...fromRules,
    id,
    draw,
    seq: actions.length,
    kind: "offline",
    ranked: false,
    unranked_because: why,
    seed: chosen || fromRules.status !== "playing" ? seed : null,
    last: last ? { type: last.type, move: last.move ?? null, id: null } : null,
    elapsed_ms: ms,
    ranked_ms: ms,
    clock_running: false,
    paused: paused && fromRules.status === "playing",
    can_hint: fromRules.status === "playing",
    assisted: false,
    held: false,
    day: null,
    race: null,
    level: null,
    boards: [],
    off_boards_because: why,
    repeat: false,
  };
}
