import { Refusal } from "../net/api.js";
import { randomHex } from "../net/connection.js";
import { NOT_SAVED, OfflineGame } from "./offline.js";
import { tidySeed } from "./seed.js";
import { load, loadSnapshot, PREFIX, save } from "./storage.js";
import { UPLOAD, Uploads } from "./uploads.js";

/** @import { Deal, Game } from "./types" */

/** Offline play: the browser's one offline game, which its tabs share, and the results to upload. */
export class OfflineStore {
  /** @type {OfflineGame | null} */
  game = null;
  /** @type {import("./rules").Rules | null} */
  #rules = null;
  #platform;
  #onChange;

  /**
   * @param {import("../net/connection.js").Connection} connection
   * @param {() => void} onChange
   */
  constructor(connection, onChange) {
    this.#platform = connection.platform;
    this.#onChange = onChange;
    this.uploads = new Uploads(connection, onChange);
    this.#platform.on("storage", ({ key }) => {
      if (key === `${PREFIX}offline`) this.refresh();
      else if (key?.startsWith(PREFIX + UPLOAD)) onChange();
    });
    this.#platform.on("pagehide", () => this.show(null));
  }

  /** Games need the rules, though uploads do not. @param {import("./rules").Rules} rules */
  useRules(rules) {
    this.#rules = rules;
    this.#loadGame();
    // A finished game stays on the table only until the page is next opened.
    if (this.game && this.game.view.status !== "playing") {
      save("offline", null);
      this.game = null;
    }
  }

  /** @param {Deal} deal */
  deal({ draw, seed, kind, variant }) {
    if (seed == null && kind && kind !== "random") {
      throw new Refusal({ code: "needs_server", reason: "kind", message: "It needs the server." });
    }
    /** @type {import("./offline.js").Log} */
    const log = {
      id: randomHex(16),
      player: loadSnapshot()?.player.id ?? null,
      draw,
      seed: seed == null ? randomHex(16) : tidySeed(seed),
      variant,
      chosen: seed != null,
      actions: [],
      paused: false,
    };
    if (!this.#close() || !save("offline", log)) throw new Refusal(NOT_SAVED);
    this.refresh();
    return /** @type {OfflineGame} */ (this.game);
  }

  leave() {
    if (!this.game || !this.#close()) return;
    save("offline", null);
    save("clock", null);
    this.refresh();
  }

  /** @param {Game | null} game */
  show(game) {
    this.game?.show(game === this.game);
  }

  /** Follows storage, which any tab may have changed. */
  refresh() {
    this.game?.catchUp();
    if (!this.#rules || load("offline")?.id === this.game?.view.id) return;
    this.#loadGame();
    this.#onChange();
  }

  #loadGame() {
    const log = load("offline");
    this.game =
      log && this.#rules && new OfflineGame(log, this.#rules, this.uploads, this.#platform);
  }

  /** Resigns the game if it is in progress. False if that could not be stored. */
  #close() {
    this.refresh();
    if (this.game?.view.status === "playing") this.game.resign();
    return this.game?.view.status !== "playing";
  }
}
