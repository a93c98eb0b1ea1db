import { isRetryable, Refusal } from "../net/api.js";
import { isCasual } from "./game.js";
import { OnlineGame, UNSENT } from "./online.js";
import { TIME } from "./playing-time.js";
import { load, save, storedNames } from "./storage.js";

/** @import { Deal, Notice } from "./types" */
/** @import { Frame, GameView, Hello } from "../generated/wire" */
/** @import { Connection, Outgoing } from "../net/connection.js" */

const NOT_READY = ["no_deal", "preparing"];

/** The games that have something stored under this prefix. @param {string} prefix */
const storedIds = (prefix) =>
  storedNames().flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));

/** The player's games on the server: deals and opens them, and passes each its frames. */
export class OnlineGames {
  /**
   * The game that the server takes this connection to show, and so runs the clock for. Dealing,
   * opening or acting on a game makes it that one.
   * @type {string | null}
   */
  #shownId = null;
  #state;
  #connection;
  #handlers;

  /**
   * @param {import("./state.js").State} state
   * @param {Connection} connection
   * @param {{onChange(): void, onNewGame(game: OnlineGame): void, notify(notice: Notice): void}} handlers
   */
  constructor(state, connection, handlers) {
    this.#state = state;
    this.#connection = connection;
    this.#handlers = handlers;
  }

  /**
   * Catches up on a new socket, and sends whatever was left unsent.
   * @param {Hello} hello
   * @param {GameView} [stored] the casual game before the page was loaded
   */
  receiveHello(hello, stored) {
    const state = this.#state;
    state.open = hello.open;
    // A page reloaded before the answer to its winning move must still show the win.
    const unanswered = stored && load(UNSENT + stored.id);
    if (unanswered && !hello.game && !state.casual) this.receiveView(stored, hello);
    for (const id of storedIds(TIME)) if (!this.#isOpen(id)) save(TIME + id, null);
    this.#shownId = hello.game?.id ?? null;
    if (hello.game) this.receiveView(hello.game, hello);
    for (const [id, game] of state.games) {
      game.loadUnsent();
      game.resend();
      if (game.unsaved) this.#shownId = id;
      // It closed while the socket was down, so ask how it ended.
      if (game.saved.status === "playing" && !this.#isOpen(id)) this.#show(id);
    }
    // Unsent moves must not wait until their game is next on screen. If it has closed, its view
    // shows whether they counted.
    for (const id of storedIds(UNSENT)) {
      if (state.games.has(id)) continue;
      this.#shownId = id;
      this.#connection.request({ type: "open", game: id }).catch((error) => {
        if (!isRetryable(error)) save(UNSENT + id, null);
      });
    }
  }

  /**
   * @param {GameView} view
   * @param {Frame} [frame] the frame that carried it, unless it comes from storage
   */
  receiveView(view, frame) {
    const state = this.#state;
    const known = state.games.get(view.id);
    // Pushes from different server processes can arrive out of order, so an older view is
    // believed only in `hello` or in the answer to a command that made no action, such as `open`.
    const requested =
      frame?.type === "hello" ||
      (frame?.type === "state" && frame.re && frame.re !== view.last?.id);
    if (known && view.seq < known.saved.seq && !requested) return;
    const game = known ?? new OnlineGame(view, this.#connection, this.#handlers.notify);
    state.games.set(view.id, game);
    const listChanged = this.#updateLists(game, view);
    if (known) known.receiveView(view, frame);
    else this.#handlers.onNewGame(game);
    // After `hello`, receiveHello does the resending.
    if (!known && game.unsaved && frame?.type !== "hello") {
      game.resend();
      this.#shownId = view.id;
      this.reportShown();
    }
    if (listChanged) this.#handlers.onChange();
    else if (game === state.casual) state.saveSnapshot();
  }

  /** Tells the server which game is on screen, if that has changed. */
  reportShown() {
    const { platform } = this.#connection;
    const report = () => {
      const game = platform.isHidden() ? null : this.#state.onScreen;
      const id = game && this.#state.games.has(game.view.id) ? game.view.id : null;
      if (id !== this.#shownId) this.#show(id);
    };
    // Waiting a tick lets a page swap games in one command. A hidden tab's timers may not run.
    if (platform.isHidden()) report();
    else platform.setTimeout(report);
  }

  /**
   * Sends a command that is answered with a game, again if the socket drops or the server is busy.
   * @param {Outgoing & {type: "new" | "open"}} command
   * @returns {Promise<OnlineGame>}
   */
  async request(command, tries = 3) {
    await this.#connection.ready();
    try {
      // Waiting on the server would hold up this socket's moves, and tell the player nothing.
      const sent = command.type === "new" ? { ...command, wait: false } : command;
      const { game } = await this.#connection.request(sent);
      this.#shownId = game.id;
      this.reportShown();
      return /** @type {OnlineGame} */ (this.#state.games.get(game.id));
    } catch (error) {
      // Whether to wait for a deal that is not ready is the caller's choice.
      const retry =
        error instanceof Refusal && isRetryable(error) && !NOT_READY.includes(error.reason ?? "");
      if (!retry || tries === 1) throw error;
      const { platform } = this.#connection;
      await new Promise((go) => platform.setTimeout(() => go(null), error.retry_after_ms ?? 500));
      return this.request(command, tries - 1);
    }
  }

  /** @param {Deal} deal */
  async dealCasual({ draw, seed, kind, level, moves, variant = "standard", ...given }) {
    const state = this.#state;
    await this.#connection.ready();
    // A winning move that is still on its way must be saved before the game is abandoned.
    await state.casual?.settled();
    const { replaces = state.open.find(isCasual)?.id ?? null } = given;
    const deal = seed == null ? { kind, level } : { seed, moves };
    try {
      return await this.request({ type: "new", draw, replaces, variant, ...deal });
    } catch (error) {
      // `stale` is success if an earlier copy of this command, or another tab, dealt such a game.
      const game = state.casual;
      const same =
        game?.saved.status === "playing" &&
        game.view.id !== replaces &&
        game.view.draw === draw &&
        (game.view.variant ?? "standard") === variant &&
        (game.view.kind === "seeded") === (seed != null);
      if (same && error instanceof Refusal && error.code === "stale") return game;
      throw error;
    }
  }

  /**
   * Brings `open` and `casual` into line with a game's new view. Says whether either changed.
   * @param {OnlineGame} game
   * @param {GameView} view
   */
  #updateLists(game, view) {
    const state = this.#state;
    const { id, kind, draw, day, race } = view;
    const playing = view.status === "playing";
    const openChanged = playing !== this.#isOpen(id);
    if (openChanged) state.open = state.open.filter((other) => other.id !== id);
    if (openChanged && playing) state.open.push({ id, kind, draw, day, race });
    if (!playing || !isCasual(view) || game === state.casual) return openChanged;
    state.casual = game;
    state.open = state.open.filter((other) => other.id === id || !isCasual(other));
    for (const old of state.games.values()) {
      const inUse = old === game || old === state.onScreen || old.unsaved;
      if (isCasual(old.saved) && !inUse) state.games.delete(old.saved.id);
    }
    return true;
  }

  /** @param {string} id */
  #isOpen(id) {
    return this.#state.open.some((game) => game.id === id);
  }

  /** @param {string | null} id */
  #show(id) {
    this.#shownId = id;
    this.#connection.send(id ? { type: "open", game: id } : { type: "away" });
  }
}
