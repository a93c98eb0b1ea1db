import { CLOSE_SIGNED_OUT } from "../generated/constants.js";
import { cookiesRefused, Refusal, unreachable } from "./api.js";
import { ensurePlayer } from "./guest.js";

/** @import { Command, Frame, HintFrame, Pong, RaceFrame, State } from "../generated/wire" */
/** @template C @typedef {C extends Command ? Omit<C, "id"> & {id?: string} : never} IdOptional */
/** @typedef {IdOptional<Command>} Outgoing a command, which is given an id if it has none */
/**
 * The frame that answers a command of this type, unless it is refused.
 * @template Type
 * @typedef {Type extends `race_${string}` ? RaceFrame : Type extends "hint" ? HintFrame
 *   : Type extends "ping" | "away" ? Pong : State} AnswerTo
 */

// After QUIET_MS with no frame the page pings, and after ANSWER_MS more it replaces the socket.
const QUIET_MS = 4000;
const HIDDEN_QUIET_MS = 30_000;
const ANSWER_MS = 5000;
const HANDSHAKE_MS = 8000;
const MAX_BACKOFF_MS = 8000;
// While a shared clock is running, each second away costs the player.
const URGENT_HANDSHAKE_MS = 4000;
const URGENT_BACKOFF_MS = 1000;

/** @param {number} bytes */
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

const tab = randomHex(6);
let commands = 0;
export const commandId = () => `${tab}-${++commands}`;

/** The socket to the server, which replaces itself when it closes or falls silent. */
export class Connection {
  /** @type {"connecting" | "online" | "away"} */
  state = "connecting";
  /** Whether the server is there, but the browser will not keep its cookie. */
  needsCookies = false;
  /** From making a guest until the server first knows them by their cookie, `hello` included. */
  isNewGuest = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** Requests that await their answers, by id. @type {Map<string, (frame?: Frame) => void>} */
  #requests = new Map();
  /** @type {(() => void)[]} */
  #stateWaiters = [];
  /** One timer serves for whatever comes next: to connect, to ping, or to give up. */
  #timer = 0;
  #failures = 0;
  #pinging = false;
  #checkingPlayer = false;
  #helloAt = 0;
  /** Whether the last socket got `hello`, which shows that the cookie is still good. */
  #playerKnown = false;
  #handlers;

  /**
   * @param {import("./platform.js").Platform} platform
   * @param {{onFrame(frame: Frame): void, onStateChange(): void,
   *   onSignedOut(isErased: boolean): void, isUrgent(): boolean}} handlers
   */
  constructor(platform, handlers) {
    this.platform = platform;
    this.#handlers = handlers;
  }

  start() {
    this.platform.on("online", () => this.#wake());
    this.platform.on("offline", () => this.restart());
    this.platform.on("visibilitychange", () => this.platform.isHidden() || this.#wake());
    this.#connect();
  }

  restart(delay = 0) {
    this.#playerKnown = false;
    this.#disconnect("connecting", delay);
  }

  /** Waits for the attempt to connect, if one is under way. Rejects if the server is then away. */
  async ready() {
    while (this.state === "connecting") await this.nextState();
    if (this.state === "away") throw this.needsCookies ? cookiesRefused() : unreachable();
  }

  /** @returns {Promise<void>} */
  nextState() {
    return new Promise((resolve) => this.#stateWaiters.push(resolve));
  }

  /**
   * Sends a command if online, and otherwise drops it. Its answer goes to `onFrame`.
   * @param {Outgoing} command
   */
  send(command) {
    if (this.state === "online")
      this.#socket?.send(JSON.stringify({ id: commandId(), ...command }));
  }

  /**
   * Sends a command and gives its answer. Rejects with a Refusal, also if the socket drops first.
   * @template {Command["type"]} Type
   * @param {Outgoing & {type: Type}} command
   * @returns {Promise<AnswerTo<Type>>}
   */
  async request(command) {
    if (this.state !== "online") await this.ready();
    const id = commandId();
    /** @type {Frame | undefined} */
    const answer = await new Promise((resolve) => {
      this.#requests.set(id, resolve);
      this.send({ ...command, id });
    });
    this.#requests.delete(id);
    if (!answer) throw unreachable();
    if (answer.type === "error") throw new Refusal(answer);
    return /** @type {AnswerTo<Type>} */ (answer);
  }

  /** Tests the socket now, and replaces it if the server does not answer. */
  check() {
    if (this.state === "online" && !this.#pinging) this.#ping();
  }

  /** The network or the tab is back, so do not wait for the timer. */
  #wake() {
    if (this.state === "online") this.#ping();
    else this.#connect();
  }

  async #connect() {
    if (this.#checkingPlayer || this.#socket) return;
    this.#checkingPlayer = true;
    this.platform.clearTimeout(this.#timer);
    const timeout = this.#handlers.isUrgent() ? URGENT_HANDSHAKE_MS : HANDSHAKE_MS;
    // A guest whom the server does not know at the next check has lost their cookie, and so would
    // any other that was made.
    const keepsCookies = this.platform.allowsCookies() && !this.isNewGuest;
    // A browser does not say why a handshake was refused, so check the cookie over HTTP first.
    try {
      if (!this.#playerKnown) {
        if (await ensurePlayer({ keepsCookies, timeout })) this.isNewGuest = true;
      }
      this.needsCookies = false;
    } catch (error) {
      const noCookies = error instanceof Refusal && error.reason === "cookies";
      if (noCookies && !this.needsCookies) {
        this.needsCookies = true;
        if (this.state === "away") this.#notify();
      }
      return this.#onLost();
    } finally {
      this.#checkingPlayer = false;
    }
    const socket = this.platform.openSocket();
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) =>
      code === CLOSE_SIGNED_OUT ? this.#handlers.onSignedOut(reason === "erased") : this.#onLost();
    this.#schedule(timeout, () => this.#onLost());
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const isHello = frame.type === "hello";
    // A push does not show that the server can hear the page: only an answer does.
    if (isHello || ("re" in frame && frame.re)) this.#pinging = false;
    if (!this.#pinging)
      this.#schedule(this.platform.isHidden() ? HIDDEN_QUIET_MS : QUIET_MS, () => this.#ping());
    if (isHello) {
      this.state = "online";
      this.#helloAt = this.platform.now();
    }
    if ("re" in frame && frame.re) this.#requests.get(frame.re)?.(frame);
    this.#handlers.onFrame(frame);
    if (!isHello) return;
    this.isNewGuest = false;
    this.#notify();
  }

  #ping() {
    this.#pinging = true;
    this.send({ type: "ping" });
    this.#schedule(ANSWER_MS, () => this.#onLost());
  }

  #onLost() {
    const wasOnline = this.state === "online";
    this.#playerKnown = wasOnline;
    // The backoff goes on growing if the server says hello and hangs up at once.
    if (wasOnline && this.platform.now() - this.#helloAt > 2000) this.#failures = 0;
    const longest = this.#handlers.isUrgent() ? URGENT_BACKOFF_MS : MAX_BACKOFF_MS;
    const wait = Math.min(250 * 2 ** this.#failures++, longest);
    // The jitter keeps a roomful of players from coming back in the same instant.
    this.#disconnect(wasOnline ? "connecting" : "away", (wait * (1 + Math.random())) / 2);
  }

  /**
   * @param {"connecting" | "away"} state
   * @param {number} delay
   */
  #disconnect(state, delay) {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#schedule(delay, () => this.#connect());
    for (const resolve of this.#requests.values()) resolve();
    if (state === this.state) return;
    this.state = state;
    this.#notify();
  }

  #notify() {
    for (const resolve of this.#stateWaiters.splice(0)) resolve();
    this.#handlers.onStateChange();
  }

  /**
   * @param {number} delay
   * @param {() => void} callback
   */
  #schedule(delay, callback) {
    this.platform.clearTimeout(this.#timer);
    this.#timer = this.platform.setTimeout(callback, delay);
  }
}
