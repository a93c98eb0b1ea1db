import { Refusal } from "../net/api.js";
import { randomHex } from "../net/connection.js";
import { NOT_SAVED, OfflineGame } from "./offline.js";
import { tidySeed } from "./seed.js";
import { keep, recall } from "./storage.js";

/** @import { Deal, Game } from "./types" */

/** Holds the one offline game that this browser has out. */
export class Shelf {
  /** @type {OfflineGame | null} */
  game = null;
  #rules;
  #uploads;
  #changed;

  /**
   * @param {import("./runtime.js").Rules} rules
   * @param {import("./uploads.js").Uploads} uploads
   * @param {() => void} changed
   */
  constructor(rules, uploads, changed) {
    this.#rules = rules;
    this.#uploads = uploads;
    this.#changed = changed;
    this.#takeDown();
    // A finished game stays on the table only until the page is next opened.
    if (this.game && this.game.view.status !== "playing") {
      keep("offline", null);
      this.game = null;
    }
  }

  /** @param {Deal} deal */
  deal({ draw, seed, kind }) {
    if (seed == null && kind && kind !== "random") {
      throw new Refusal({
        code: "needs_server",
        reason: "kind",
        message: "That needs the server.",
      });
    }
    /** @type {import("./offline.js").Log} */
    const log = {
      id: randomHex(16),
      player: recall("heard")?.player.id ?? null,
      draw,
      seed: seed == null ? randomHex(16) : tidySeed(seed),
      chosen: seed != null,
      actions: [],
      paused: false,
    };
    if (!this.#close() || !keep("offline", log)) throw new Refusal(NOT_SAVED);
    this.reread();
    return /** @type {OfflineGame} */ (this.game);
  }

  leave() {
    if (!this.game || !this.#close()) return;
    keep("offline", null);
    keep("clock", null);
    this.reread();
  }

  /** @param {Game | null} game */
  show(game) {
    this.game?.show(game === this.game);
  }

  /** Follows storage, which any tab may have changed. */
  reread() {
    this.game?.catchUp();
    if (recall("offline")?.id === this.game?.view.id) return;
    this.#takeDown();
    this.#changed();
  }

  #takeDown() {
    const log = recall("offline");
    this.game = log && new OfflineGame(log, this.#rules, this.#uploads);
  }

  /** Says whether the game that was out is now safely over. */
  #close() {
    this.reread();
    if (this.game?.view.status === "playing") this.game.resign();
    return this.game?.view.status !== "playing";
  }
}
