import { Refusal, unreachable } from "./api.js";
import { ensurePlayer } from "./guest.js";

/** @typedef {{type: string} & Record<string, any>} Frame */

// A silent socket is given up after QUIET_MS + ANSWER_MS.
const QUIET_MS = 4000;
const HIDDEN_QUIET_MS = 30_000;
const ANSWER_MS = 5000;
const HANDSHAKE_MS = 8000;
const LONGEST_WAIT_MS = 8000;
const SIGNED_OUT = 4401;

/** @param {number} bytes */
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

const tab = randomHex(6);
let commands = 0;
export const commandId = () => `${tab}-${++commands}`;

/** The socket to the server, which replaces itself when it closes or falls silent. */
export class Link {
  /** @type {"connecting" | "online" | "away"} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, (frame?: Frame) => void>} */
  #asked = new Map();
  /** @type {(() => void)[]} */
  #waiting = [];
  #timer = 0;
  #failures = 0;
  #dialling = false;
  #greetedAt = 0;
  /** Whether the last socket was greeted, so that the player need not be checked again. */
  #known = false;
  #owner;

  /** @param {{heard(frame: Frame): void, changed(): void, signedOut(): void}} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  start() {
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.restart());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#dial();
  }

  restart(delay = 0) {
    this.#known = false;
    this.#drop("connecting", delay);
  }

  /** Waits out a first attempt to connect. Rejects if the server is then away. */
  async ready() {
    while (this.state === "connecting") await this.change();
    if (this.state === "away") throw unreachable();
  }

  /** @returns {Promise<void>} */
  change() {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /**
   * Sends if it can. The answer goes to the owner, like every frame.
   * @param {Frame} command
   */
  post(command) {
    if (this.state === "online")
      this.#socket?.send(JSON.stringify({ id: commandId(), ...command }));
  }

  /**
   * @param {Frame} command
   * @returns {Promise<Frame>}
   */
  async ask(command) {
    if (this.state !== "online") await this.ready();
    const id = commandId();
    /** @type {Frame | undefined} */
    const answer = await new Promise((resolve) => {
      this.#asked.set(id, resolve);
      this.post({ ...command, id });
    });
    this.#asked.delete(id);
    if (!answer) throw unreachable();
    if (answer.type === "error") throw new Refusal(/** @type {any} */ (answer));
    return answer;
  }

  #wake() {
    if (this.state === "online") this.#probe();
    else this.#dial();
  }

  async #dial() {
    if (this.#dialling || this.#socket) return;
    this.#dialling = true;
    clearTimeout(this.#timer);
    // A refused handshake does not say why, so the player is checked first.
    try {
      if (!this.#known) await ensurePlayer();
    } catch {
      return this.#lost();
    } finally {
      this.#dialling = false;
    }
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/ws`);
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? this.#owner.signedOut() : this.#lost());
    this.#after(HANDSHAKE_MS, () => this.#lost());
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#after(document.hidden ? HIDDEN_QUIET_MS : QUIET_MS, () => this.#probe());
    const greeted = frame.type === "hello";
    if (greeted) {
      this.state = "online";
      this.#greetedAt = performance.now();
    }
    this.#asked.get(frame.re)?.(frame);
    this.#owner.heard(frame);
    if (greeted) this.#announce();
  }

  #probe() {
    this.post({ type: "ping" });
    this.#after(ANSWER_MS, () => this.#lost());
  }

  #lost() {
    const wasOnline = this.state === "online";
    this.#known = wasOnline;
    // A server that greets and hangs up at once is backed away from too.
    if (wasOnline && performance.now() - this.#greetedAt > 2000) this.#failures = 0;
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS);
    // The jitter keeps a roomful of players from coming back in the same instant.
    this.#drop(wasOnline ? "connecting" : "away", (wait * (1 + Math.random())) / 2);
  }

  /**
   * @param {"connecting" | "away"} state
   * @param {number} delay
   */
  #drop(state, delay) {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#after(delay, () => this.#dial());
    for (const resolve of this.#asked.values()) resolve();
    if (state === this.state) return;
    this.state = state;
    this.#announce();
  }

  #announce() {
    for (const resolve of this.#waiting.splice(0)) resolve();
    this.#owner.changed();
  }

  /**
   * @param {number} delay
   * @param {() => void} step
   */
  #after(delay, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delay);
  }
}
