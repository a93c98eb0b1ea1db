import { automaticMoves, noteMove } from "./automatic.js";
import { Listeners } from "./listeners.js";

/** @import { Action } from "./rules" */
/** @import { Change } from "./types" */
/** @import { GameView } from "../generated/wire" */

/** What online and offline games share: a view, its listeners, a clock and a method for each action. */
export class BaseGame {
  /** @type {Listeners<Change>} */
  #listeners = new Listeners();
  subscribe = this.#listeners.add;
  #ms = 0;
  /** Whether the move now being made is the page's own. */
  #automatic = false;
  /** When the clock was last set running. @type {number | null} */
  #since = null;

  /**
   * @param {GameView} view
   * @param {import("../net/platform.js").Platform} platform
   */
  constructor(view, platform) {
    this.view = view;
    this.platform = platform;
  }

  /** Each kind of game makes an action in its own way. @param {Action} _action */
  act(_action) {}

  elapsedMs() {
    return this.#ms + (this.#since === null ? 0 : Math.round(this.platform.now() - this.#since));
  }

  /** @param {boolean} running */
  setClock(running, ms = this.elapsedMs()) {
    this.#ms = ms;
    this.#since = running ? this.platform.now() : null;
  }

  /**
   * Makes this the view to draw, and tells the listeners.
   * @param {GameView} view
   * @param {Omit<Change, "view" | "before">} change
   */
  publish(view, change) {
    const before = this.view;
    this.view = view;
    if (change.cause === "move" && !change.elsewhere)
      noteMove(view.id, view.moves, this.#automatic);
    this.#listeners.emit({ ...change, view, before });
  }

  /** @param {string} move @param {boolean} [automatic] whether Undo takes it back with the move before */
  move = (move, automatic = false) => {
    this.#automatic = automatic;
    this.act({ type: "move", move });
    this.#automatic = false;
  };

  /** @param {number} [to] */
  undo = (to) => {
    const { id, moves } = this.view;
    const automatic = automaticMoves(id);
    let first = moves;
    while (automatic.includes(first)) first -= 1;
    this.act({ type: "undo", to: to ?? (first < moves ? first - 1 : undefined) });
  };

  redo = () => {
    const automatic = automaticMoves(this.view.id);
    let number = this.view.moves + 1;
    do this.act({ type: "redo" });
    while (automatic.includes(++number));
  };

  restart = () => this.act({ type: "restart" });
  finish = () => this.act({ type: "finish" });
  resign = () => this.act({ type: "resign" });
}

/** @param {{kind: string}} game */
export const isCasual = ({ kind }) => ["random", "winnable", "seeded"].includes(kind);

/** Whether others play against the same clock, so that a move counts only when it arrives. */
export const sharesTime = (/** @type {{kind: string}} */ { kind }) =>
  kind === "race" || kind === "duel";

/**
 * @param {string} [type] an action's type
 * @returns {Change["cause"]}
 */
export const causeOf = (type = "") =>
  /^(move|undo|redo|restart|finish)$/.test(type) ? /** @type {Change["cause"]} */ (type) : "sync";
