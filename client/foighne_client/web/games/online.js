import { isRetryable } from "../net/api.js";
import { commandId } from "../net/connection.js";
import { BaseGame, causeOf } from "./game.js";
import { keep, recall } from "./storage.js";

/** @import { Action, Change, Foresight, GameView, HintAnswer, Refusal } from "./types" */
/** @import { Frame, Link } from "../net/connection.js" */
/** @typedef {Action & {id: string, seq: number, after?: string}} Command */

export const UNSENT = "unsent.";
const RETRY_MS = 500;

/** @param {GameView} view */
const facesAwaited = ({ waste, columns }) => JSON.stringify([waste, columns]).split("??").length;

/**
 * A game that the server keeps. Actions are sent at once and stay queued until a view proves them
 * saved. Each names the `seq` and the action that it follows, so sending it again is harmless.
 */
export class OnlineGame extends BaseGame {
  /** @type {Command[]} */
  #queue = [];
  /** How many of the queue the view already shows. */
  #shown = 0;
  /** @type {Partial<GameView>} */
  #ahead = {};
  /** @type {Foresight | null} */
  #foresight = null;
  /** @type {Frame | null} a pause or resume not yet answered */
  #pausing = null;
  /** Whether the stored queue is this tab's to clear. */
  #kept = false;
  #retry = 0;
  #link;

  /**
   * @param {GameView} view
   * @param {Link} link
   */
  constructor(view, link) {
    super(view, (action) => this.#act(action));
    this.saved = view;
    this.#link = link;
    this.takeOver();
    this.hear(view);
  }

  get unsaved() {
    return this.#queue.length;
  }

  /** @param {Foresight} foresight */
  useRules(foresight) {
    this.#foresight = foresight;
    foresight.follow(this.saved, [], []);
    this.#lookAhead();
  }

  targets = (/** @type {string} */ card) => this.#foresight?.targets(card) ?? null;
  pause = () => this.#setPause("pause");
  resume = () => this.#setPause("resume");

  /**
   * @param {"move" | "verdict"} want
   * @returns {Promise<HintAnswer>}
   */
  async hint(want) {
    await this.settled();
    const { id: game, seq } = this.saved;
    return /** @type {any} */ (await this.#link.ask({ type: "hint", game, seq, want }));
  }

  /** Resolves once every action is saved or refused. Rejects if the server is away. */
  async settled() {
    while (this.#queue.length) {
      await this.#link.ready();
      let stop = () => {};
      await new Promise((resolve) => {
        stop = this.subscribe(resolve);
        this.#link.change().then(resolve);
      });
      stop();
    }
  }

  /** Takes on the actions that another tab, or this one before a reload, could not send. */
  takeOver() {
    if (this.#queue.length) return;
    this.#queue = recall(UNSENT + this.saved.id) ?? [];
    this.#kept = this.#queue.length > 0;
  }

  resend() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    for (const command of this.#queue) this.#post(command);
    if (this.#pausing) this.#post(this.#pausing);
  }

  /**
   * Takes in a view from the server, in whatever frame it came.
   * @param {GameView} view
   * @param {Frame} [frame]
   */
  hear(view, frame) {
    const step = view.seq - this.saved.seq;
    const { last } = view;
    const done = this.#queue.splice(0, this.#queue.findIndex(({ id }) => id === last?.id) + 1);
    const foreseen = done.length <= this.#shown;
    this.#shown = Math.max(this.#shown - done.length, 0);
    this.saved = view;
    if (frame?.type === "state" && frame.re === this.#pausing?.id) this.#pausing = null;
    this.setClock(view.clock_running && this.#link.state === "online", view.elapsed_ms);

    /** @type {Omit<Change, "view" | "before">} */
    let change = { cause: "sync" };
    const overtaken = this.#queue.length > 0 && view.seq > this.#queue[0].seq;
    if (overtaken && last?.type === "hint" && view.seq === this.#queue[0].seq + 1) {
      // A hint takes a seq but moves no card, so the actions still make sense.
      this.#renumber(this.#queue);
    } else if (overtaken) {
      const refusal = { code: "stale", message: "The game has moved on." };
      change = { cause: "refused", move: this.#queue[0].move, refusal };
      this.#renumber([]);
    } else if (step === 1 && (done.length ? !foreseen : !this.#queue.length)) {
      const move = last?.move ?? undefined;
      change = { cause: causeOf(last?.type), move, played: frame?.played };
      if (!done.length) change.elsewhere = true;
    }
    const next = this.#review(done);
    if (change.cause === "sync" && facesAwaited(next) < facesAwaited(this.view)) {
      change.cause = "face";
    }
    this.present(next, change);
    this.#lookAhead();
  }

  /**
   * Takes in a refusal, after its view, if it answers a command that still waits here.
   * @param {Frame} frame
   */
  hearRefusal(frame) {
    const place = this.#queue.findIndex(({ id }) => id === frame.re);
    if (place < 0 && frame.re !== this.#pausing?.id) return;
    const { code, message, reason, retry_after_ms } = frame;
    const command = this.#queue[place];
    // Behind an action that has to be sent again, the others come back stale.
    const early = code === "stale" && (place > 0 || command.seq === this.saved.seq);
    if (early || isRetryable(frame)) {
      this.#retry ||= setTimeout(() => this.resend(), Math.max(retry_after_ms ?? 0, RETRY_MS));
    } else if (!command) {
      this.#pausing = null;
      this.present(this.#compose(), { cause: "sync" });
    } else if (!place) {
      // Later actions stand if they were made without seeing this one.
      const stand = !this.#shown && (code === "illegal_move" || code === "bad_request");
      this.#renumber(stand ? this.#queue.slice(1) : []);
      this.#refuse(command, { code, message, reason }, this.#review([]));
      this.#lookAhead();
    }
  }

  /** @param {Action} action */
  #act(action) {
    const waiting = this.#queue.length > this.#shown;
    // A second tap on a card that has not moved yet means the same move.
    const again = action.move && action.move !== "s" && action.move === this.#queue.at(-1)?.move;
    if (waiting && again) return;
    const outcome = waiting ? null : this.#foresight?.foresee(action);
    if (outcome?.refusal) return this.#refuse(action, outcome.refusal, this.view);
    this.#pausing = null;
    // A tap is sent as the move that the player saw it become.
    this.#enqueue(action.move && outcome ? { ...action, move: outcome.move } : action);
    this.#keepQueue();
    if (outcome) this.#show(action, outcome);
    else if (this.view.paused) this.present(this.#compose(), { cause: "sync" });
  }

  /** @param {Action} action */
  #enqueue(action) {
    const before = this.#queue.at(-1);
    const seq = before ? before.seq + 1 : this.saved.seq;
    const command = { ...action, id: commandId(), seq, after: before?.id };
    this.#queue.push(command);
    if (!this.#retry) this.#post(command);
  }

  /**
   * Replaces the queue. Copies sent earlier follow an action that never took place, so cannot.
   * @param {Action[]} actions
   */
  #renumber(actions) {
    this.#queue = [];
    this.#shown = Math.min(this.#shown, actions.length);
    for (const action of actions) this.#enqueue(action);
  }

  /** @param {Frame} command */
  #post(command) {
    this.#link.post({ ...command, game: this.saved.id });
  }

  #keepQueue() {
    const any = this.#queue.length > 0;
    if (any || this.#kept) keep(UNSENT + this.saved.id, any ? this.#queue : null);
    this.#kept = any;
  }

  /**
   * The view to draw, once the saved game or the queue has changed.
   * @param {Action[]} done
   */
  #review(done) {
    this.#keepQueue();
    const ahead = this.#foresight?.follow(this.saved, done, this.#queue.slice(0, this.#shown));
    if (!ahead) this.#shown = 0;
    this.#ahead = ahead ?? {};
    return this.#compose();
  }

  #lookAhead() {
    while (this.#shown < this.#queue.length) {
      const action = this.#queue[this.#shown];
      const outcome = this.#foresight?.foresee(action);
      if (!outcome || outcome.refusal) return;
      this.#show(action, outcome);
    }
  }

  /**
   * @param {Action} action
   * @param {import("./types").Outcome} outcome
   */
  #show(action, { view = {}, move, played }) {
    this.#shown += 1;
    this.#ahead = view;
    this.present(this.#compose(), { cause: causeOf(action.type), move, played });
  }

  /**
   * @param {Action} action
   * @param {Refusal} refusal
   * @param {GameView} view
   */
  #refuse({ move }, refusal, view) {
    this.present(view, { cause: "refused", move, refusal });
  }

  /** @param {"pause" | "resume"} type */
  #setPause(type) {
    this.#pausing = { type, id: commandId() };
    if (!this.#retry) this.#post(this.#pausing);
    this.present(this.#compose(), { cause: "sync" });
  }

  #compose() {
    const { saved } = this;
    const asked = this.#pausing && this.#pausing.type === "pause";
    const paused = saved.status === "playing" && (asked ?? (saved.paused && !this.#queue.length));
    if (paused) this.setClock(false);
    return { ...saved, ...this.#ahead, paused };
  }
}
