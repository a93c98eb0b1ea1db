import { rules } from "./rules.js";

/**
 * A server in memory, as docs/protocol.md describes it. Every game is the deal of seed 1.
 * Tests in tests/browser/engine run the same client against the real one.
 */
export class FakeServer {
  player = { id: "first", name: "Guest" };
  /** Whether the browser's cookie names the player, and whether it keeps one that it is sent. */
  signedIn = true;
  cookieSticks = true;
  guestsMade = 0;
  games = [];
  sockets = new Set();
  /** Every command and every upload that has arrived. */
  commands = [];
  uploads = [];
  /** May give `{code, …}` to refuse a command or an upload with. */
  refuse = () => null;

  get casual() {
    return this.games.findLast(({ kind, status }) => kind !== "daily" && status === "playing");
  }

  deal({ draw = 3, kind = "random", seed = null } = {}) {
    if (kind !== "daily" && this.casual) this.act(this.casual, { type: "abandon", id: null });
    const local = rules("LocalGame", "1", draw, []);
    const id = `game-${this.games.length}`;
    const game = { ...local("view", 0), id, draw, seed, kind, seq: 0, last: null, paused: false };
    this.games.push(Object.defineProperty(game, "local", { value: local }));
    return game;
  }

  /** Makes an action, as from another device unless a socket asked. Gives the rules' outcome. */
  act(game, action, asker) {
    const outcome = game.local("act", action);
    if (outcome.refusal) return outcome;
    game.elapsed_ms = action.elapsed_ms ?? game.elapsed_ms ?? 0;
    const last = { type: action.type, move: outcome.move ?? null, id: action.id ?? "elsewhere" };
    Object.assign(game, game.local("view", game.elapsed_ms), {
      seq: game.seq + 1,
      last,
      paused: false,
    });
    this.#push(game, asker);
    return outcome;
  }

  connect(socket) {
    this.sockets.add(socket);
    const open = this.games.filter(({ status }) => status === "playing");
    const summaries = open.map(({ id, kind, draw }) => ({ id, kind, draw }));
    socket.deliver({ type: "hello", player: this.player, game: this.casual, open: summaries });
  }

  receive(socket, command) {
    this.commands.push(command);
    socket.deliver({ ...this.#answer(socket, command), re: command.id });
  }

  /** Ends the player's session. The next visitor is a new guest. */
  signOut() {
    this.player = { id: "second", name: "Guest" };
    this.games = [];
    this.signedIn = false;
    for (const socket of this.sockets) socket.drop(4401);
  }

  fetch(url, { body }) {
    if (url.endsWith("/players")) {
      this.guestsMade += 1;
      this.signedIn = this.cookieSticks;
    } else if (!this.signedIn) return Response.json({ code: "unauthorized" }, { status: 401 });
    if (!url.endsWith("/offline-games")) return Response.json(this.player);
    this.uploads.push(JSON.parse(body));
    const refusal = this.refuse(this.uploads.at(-1));
    return Response.json(refusal ?? {}, { status: refusal ? 400 : 201 });
  }

  #answer(socket, command) {
    const { type, seq, after, replaces } = command;
    let game = this.games.find(({ id }) => id === command.game);
    const error = (refusal) => ({ type: "error", ...refusal, game });
    const refusal = this.refuse(command);
    if (refusal) return error(refusal);
    if (type === "ping" || type === "away") return { type: "pong" };
    if (command.game && !game) return error({ code: "not_found" });
    if (type === "new") {
      game = this.casual;
      if (replaces !== undefined && replaces !== (game?.id ?? null))
        return error({ code: "stale" });
      game = this.deal(command);
      this.#push(game, socket);
    } else if (type === "pause" || type === "resume") {
      game.paused = type === "pause";
    } else if (type !== "open") {
      if (seq !== game.seq || (after && after !== game.last.id)) return error({ code: "stale" });
      const { refusal, played } = this.act(game, command, socket);
      return refusal ? error(refusal) : { type: "state", game, played };
    }
    return { type: "state", game };
  }

  #push(game, except) {
    for (const socket of this.sockets)
      if (socket !== except) socket.deliver({ type: "state", game });
  }
}
