import { api, isRetryable, Refusal } from "../net/api.js";
import { load, save, storedNames } from "./storage.js";

/** @import { Upload } from "./types" */
/** @import { Draw } from "../generated/wire" */

/**
 * @typedef {object} Result the body of `POST /me/offline-games`
 * @property {string} id
 * @property {string | null} player
 * @property {Draw} draw
 * @property {string} seed
 * @property {import("../generated/wire").GameView["variant"]} [variant]
 * @property {string[]} moves
 * @property {number} undos
 */
/** @typedef {{game: Result, at: number} & Pick<Upload, "status" | "refusal">} Entry */

export const UPLOAD = "upload.";
const RETRY_MS = 15_000;

/** @returns {Entry[]} oldest first, since streaks depend on the order */
function entries() {
  const names = storedNames().filter((name) => name.startsWith(UPLOAD));
  return names.flatMap((name) => load(name) ?? []).sort((a, b) => a.at - b.at);
}

/** Closed offline games, stored until the server has counted them. It counts each id once. */
export class Uploads {
  #sending = false;
  #retryTimer = 0;
  #connection;
  #onChange;

  /**
   * @param {import("../net/connection.js").Connection} connection
   * @param {() => void} onChange
   */
  constructor(connection, onChange) {
    this.#connection = connection;
    this.#onChange = onChange;
  }

  /** @returns {Upload[]} */
  list() {
    return entries().map(({ game: { id, draw, seed }, status, refusal }) => {
      return { id, draw, seed, status, refusal };
    });
  }

  /**
   * Says whether the result could be stored.
   * @param {Result} game
   * @param {Upload["status"]} status
   */
  add(game, status) {
    const at = Math.max(Date.now(), (entries().at(-1)?.at ?? 0) + 1);
    this.#connection.platform.setTimeout(this.#onChange);
    return save(UPLOAD + game.id, { game, status, at });
  }

  /** @param {string} id */
  withdraw(id) {
    save(UPLOAD + id, null);
  }

  /** @param {string} id */
  dismiss(id) {
    if (load(UPLOAD + id)?.refusal) this.withdraw(id);
    this.#onChange();
  }

  async send() {
    const entry = entries().find(({ refusal }) => !refusal);
    if (!entry || this.#sending || this.#connection.state !== "online") return;
    this.#sending = true;
    this.#connection.platform.clearTimeout(this.#retryTimer);
    const name = UPLOAD + entry.game.id;
    try {
      await api("POST", "/me/offline-games", entry.game);
      save(name, null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message, reason, retry_after_ms } = error;
      const later = isRetryable(error) || code === "unauthorized";
      // Signing out may have removed the entry meanwhile, and saving would bring it back.
      const refused = { ...entry, refusal: { code, message, reason } };
      if (later || (load(name) && !save(name, refused))) {
        this.#retryTimer = this.#connection.platform.setTimeout(
          () => this.send(),
          retry_after_ms ?? RETRY_MS,
        );
        return;
      }
    } finally {
      this.#sending = false;
    }
    this.#onChange();
  }
}
