import { api } from "../net/api.js";
import { NOTICE } from "./notices.js";
import { discard, SET_ASIDE, setAside, takeBack } from "./set-aside.js";
import { load, loadSnapshot, PREFIX, SNAPSHOT, save, storedNames } from "./storage.js";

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
    const isSame = snapshot?.player.id === player.id;
    const hadUnsent = snapshot && !isSame && setAside(snapshot.player.id);
    takeBack(player.id);
    if (isSame) return snapshot.game;
    state.offline?.refresh();
    // The server prunes guests who never played, and they have lost nothing.
    const stats = load("stats");
    const played = hadUnsent || snapshot?.game?.seq || stats?.draw1.played || stats?.draw3.played;
    if (snapshot && played && this.#connection.isNewGuest) this.#reportLost(snapshot.player);
    save("stats", null);
  }

  /** The server has closed the socket because the player signed out or was erased. @param {boolean} isErased */
  onSignedOut(isErased) {
    // A tab that was asleep may learn this late, when storage is already the next player's.
    const owner = loadSnapshot()?.player;
    if (owner && owner.id !== this.#state.player?.id) return this.#reset(SIGN_OUT_DELAY_MS);
    const waiting = load(NOTICE);
    this.forget(SIGN_OUT_DELAY_MS, isErased ? this.#state.player?.id : undefined);
    // If some tab did this on purpose, its own `forget` removes the notice before it is shown.
    if (owner) this.#reportLost(owner);
    else save(NOTICE, waiting);
  }

  /** Follows another tab that has forgotten the player. @param {StorageEvent} event */
  onStorage({ key, newValue }) {
    const cleared = key === PREFIX + SNAPSHOT && !newValue;
    if (cleared && this.#state.player) this.#reset(SIGN_OUT_DELAY_MS);
  }

  /** @param {string} [leaver] the id of a player who chose to leave or was erased, and so keeps nothing here */
  async forget(delay = 0, leaver = undefined) {
    const owner = loadSnapshot()?.player.id;
    if (owner && owner !== leaver) setAside(owner);
    if (leaver) discard(leaver);
    for (const name of storedNames()) if (name !== SET_ASIDE) save(name, null);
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
