import { SNAPSHOT, save } from "./storage.js";

/** @import { Client, Game } from "./types" */
/** @import { OnlineGame } from "./online.js" */

/** What the parts of the client share. */
export class State {
  /** @type {Client["player"]} */
  player = null;
  /** Summaries of the player's open games on the server. @type {Client["open"]} */
  open = [];
  /** The games of which this tab has a view, by id. @type {Map<string, OnlineGame>} */
  games = new Map();
  /** The latest of those that is neither a daily nor a race. @type {OnlineGame | null} */
  casual = null;
  /** @type {Game | null} */
  onScreen = null;
  /** Null until loaded, as are the rules. @type {import("./offline-store.js").OfflineStore | null} */
  offline = null;
  /** @type {import("./rules").Rules | null} */
  rules = null;

  clearGames() {
    this.games.clear();
    this.casual = null;
    this.open = [];
  }

  saveSnapshot() {
    const { player, open, casual } = this;
    if (player) save(SNAPSHOT, { player, open, game: casual?.saved });
  }
}
