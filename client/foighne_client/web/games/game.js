import { Listeners } from "./listeners.js";

/** @import { Action, Change, GameView } from "./types" */

/** What online and offline games share: a view, its listeners, a clock and the actions' names. */
export class BaseGame {
  /** @type {Listeners<Change>} */
  #listeners = new Listeners();
  subscribe = this.#listeners.add;
  #ms = 0;
  /** @type {number | null} */
  #since = null;
  #act;

  /**
   * @param {GameView} view
   * @param {(action: Action) => void} act
   */
  constructor(view, act) {
    this.view = view;
    this.#act = act;
  }

  elapsedMs() {
    return this.#ms + (this.#since === null ? 0 : Math.round(performance.now() - this.#since));
  }

  /** @param {boolean} running */
  setClock(running, ms = this.elapsedMs()) {
    this.#ms = ms;
    this.#since = running ? performance.now() : null;
  }

  /**
   * @param {GameView} view
   * @param {Omit<Change, "view" | "before">} change
   */
  present(view, change) {
    const before = this.view;
    this.view = view;
    this.#listeners.emit({ ...change, view, before });
  }

  move = (/** @type {string} */ move) => this.#act({ type: "move", move });
  undo = (/** @type {number=} */ to) => this.#act({ type: "undo", to });
  redo = () => this.#act({ type: "redo" });
  restart = () => this.#act({ type: "restart" });
  finish = () => this.#act({ type: "finish" });
  resign = () => this.#act({ type: "resign" });
}

/**
 * @param {string} [type] an action's
 * @returns {Change["cause"]}
 */
export const causeOf = (type = "") =>
  /^(move|undo|redo|restart|finish)$/.test(type) ? /** @type {Change["cause"]} */ (type) : "sync";
