import { api, isRetryable, Refusal } from "../net/api.js";
import { keep, keptNames, recall } from "./storage.js";

/** @import { Draw, Client, Upload } from "./types" */

/**
 * @typedef {object} Result the body of `POST /me/offline-games`
 * @property {string} id
 * @property {string | null} player
 * @property {Draw} draw
 * @property {string} seed
 * @property {string[]} moves
 * @property {number} undos
 */
/** @typedef {{game: Result, at: number} & Pick<Upload, "status" | "refusal">} Entry */

const NAME = "upload.";
const RETRY_MS = 15_000;

/** @returns {Entry[]} oldest first, since streaks depend on the order */
function entries() {
  const names = keptNames().filter((name) => name.startsWith(NAME));
  return names.flatMap((name) => recall(name) ?? []).sort((a, b) => a.at - b.at);
}

/** Closed offline games, kept until the server has counted them. It counts each id once. */
export class Uploads {
  #sending = false;
  #retry = 0;
  #client;
  #changed;

  /**
   * @param {Client} client
   * @param {() => void} changed
   */
  constructor(client, changed) {
    this.#client = client;
    this.#changed = changed;
  }

  /** @returns {Upload[]} */
  list() {
    return entries().map(({ game: { id, draw, seed }, status, refusal }) => {
      return { id, draw, seed, status, refusal };
    });
  }

  /**
   * Says whether the result could be kept.
   * @param {Result} game
   * @param {Upload["status"]} status
   */
  add(game, status) {
    const at = Math.max(Date.now(), (entries().at(-1)?.at ?? 0) + 1);
    setTimeout(this.#changed);
    return keep(NAME + game.id, { game, status, at });
  }

  /** @param {string} id */
  withdraw(id) {
    keep(NAME + id, null);
  }

  /** @param {string} id */
  dismiss(id) {
    if (recall(NAME + id)?.refusal) this.withdraw(id);
    this.#changed();
  }

  async send() {
    const entry = entries().find(({ refusal }) => !refusal);
    if (!entry || this.#sending || this.#client.connection !== "online") return;
    this.#sending = true;
    clearTimeout(this.#retry);
    const name = NAME + entry.game.id;
    try {
      await api("POST", "/me/offline-games", entry.game);
      keep(name, null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message, reason, retry_after_ms } = error;
      const later = isRetryable(error) || code === "unauthorized";
      // It may have been forgotten meanwhile, and must then stay so.
      if (
        later ||
        (recall(name) && !keep(name, { ...entry, refusal: { code, message, reason } }))
      ) {
        this.#retry = setTimeout(() => this.send(), retry_after_ms ?? RETRY_MS);
        return;
      }
    } finally {
      this.#sending = false;
    }
    this.#changed();
  }
}
