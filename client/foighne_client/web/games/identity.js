import { api } from "../net/api.js";
import { NOTICE } from "./notices.js";
import { clearStorage, setAside, takeBack } from "./set-aside.js";
import { load, loadSnapshot, PREFIX, SNAPSHOT, save } from "./storage.js";

// The reply to signing out clears the cookie, so it must arrive before the page reconnects.
const SIGN_OUT_DELAY_MS = 500;

/** Who the player is. Sees that one player's games and statistics never pass to the next. */
export class Identity {
  #state;
  #connection;
  #notices;
  #onReset;

  /**
   * @param {import("./state.js").State} state
   * @param {import("../net/connection.js").Connection} connection
   * @param {import("./notices.js").Notices} notices
   * @param {() => void} onReset called when the tab no longer has a player
   */
  constructor(state, connection, notices, onReset) {
    this.#state = state;
    this.#connection = connection;
    this.#notices = notices;
    this.#onReset = onReset;
  }

  /**
   * Takes the player that `hello` names. Gives their casual game's stored view, if there is one.
   * @param {import("../generated/wire").Player} player
   */
  identify(player) {
    const state = this.#state;
    if (state.player && state.player.id !== player.id) state.clearGames();
    state.player = player;
    const snapshot = loadSnapshot();
    if (snapshot?.player.id === player.id) return snapshot.game;
    const hadUnsent = snapshot && setAside(snapshot.player.id);
    takeBack(player.id);
    // The server prunes guests who never played, and they have lost nothing.
    const stats = load("stats");
    const played = hadUnsent || snapshot?.game?.seq || stats?.draw1.played || stats?.draw3.played;
    if (snapshot && played && this.#connection.isNewGuest) this.#reportLost(snapshot.player);
    save("stats", null);
  }

  /** The server has closed the socket because the player signed out or was erased. */
  onSignedOut() {
    // A tab that was asleep may learn this late, when storage is already the next player's.
    const owner = loadSnapshot()?.player;
    if (owner && owner.id !== this.#state.player?.id) return this.#reset(SIGN_OUT_DELAY_MS);
    const waiting = load(NOTICE);
    this.forget(SIGN_OUT_DELAY_MS);
    // If some tab did this on purpose, its own `forget` removes the notice before it is shown.
    if (owner) this.#reportLost(owner);
    else save(NOTICE, waiting);
  }

  /** Follows another tab that has forgotten the player. @param {StorageEvent} event */
  onStorage({ key, newValue }) {
    const cleared = key === PREFIX + SNAPSHOT && !newValue;
    if (cleared && this.#state.player) this.#reset(SIGN_OUT_DELAY_MS);
  }

  /** @param {string} [next] the player who has just signed in, if one has */
  async forget(delay = 0, next = undefined) {
    clearStorage(next);
    this.#reset(delay);
    await this.#connection.ready().catch(() => {});
  }

  async stats() {
    const asker = this.#state.player;
    const stats = await this.#connection
      .ready()
      .then(() => api("GET", "/me/stats"))
      .catch(() => null);
    if (stats && (!asker || asker.id === this.#state.player?.id)) save("stats", stats);
    return stats ?? load("stats");
  }

  /** @param {{name: string}} player */
  #reportLost({ name }) {
    this.#notices.post({ type: "playerLost", name });
  }

  /** Reconnects as whoever the cookie then names, or as a new guest. @param {number} delay */
  #reset(delay) {
    this.#state.player = null;
    this.#state.clearGames();
    this.#connection.restart(delay);
    this.#onReset();
  }
}
