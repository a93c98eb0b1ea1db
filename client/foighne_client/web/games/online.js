import { isRetryable } from "../net/api.js";
import { commandId } from "../net/connection.js";
import { BaseGame, causeOf, sharesTime } from "./game.js";
import { PlayingTime } from "./playing-time.js";
import { load, save } from "./storage.js";

/** @import { Action, Outcome, Predictor, PythonObject, Rules } from "./rules" */
/** @import { Change, Notice, Refusal } from "./types" */
/** @import { ErrorFrame, Frame, GameView } from "../generated/wire" */
/** @import { Connection } from "../net/connection.js" */
/** @typedef {Action & {id: string, seq: number, after?: string}} Command */
/** @typedef {{type: "pause" | "resume", id: string}} PauseCommand */

export const UNSENT = "unsent.";
const RETRY_MS = 500;
/** How long an action may go unconfirmed before the player is told. */
const DELAYED_MS = 2000;

/** @param {GameView} view */
const unknownFaces = ({ waste, columns }) => JSON.stringify([waste, columns]).split("??").length;

/**
 * A game on the server. Actions are sent at once, and stay queued until a view proves them
 * saved. Each names the `seq` and the action that it follows, so sending it again is harmless.
 */
export class OnlineGame extends BaseGame {
  /** @type {Command[]} */
  #queue = [];
  /** How many actions, from the front of the queue, the view already shows. */
  #predicted = 0;
  /** What those actions change in the saved view. @type {Partial<GameView>} */
  #prediction = {};
  /** @type {PythonObject<Predictor> | null} */
  #predictor = null;
  /** A pause or resume that is not yet answered. @type {PauseCommand | null} */
  #pendingPause = null;
  /** Whether this tab has a queue in storage. If not, it must not clear another tab's. */
  #queueStored = false;
  /** While this is set nothing is sent, since new commands must not overtake the refused one. */
  #retryTimer = 0;
  /** Whether the queue has waited too long for an answer. */
  delayed = false;
  #delayTimer = 0;
  /** The id of the last action that was loaded from storage. */
  #restoredId = "";
  #time = new PlayingTime(this);
  #connection;
  #notify;

  /**
   * @param {GameView} view
   * @param {Connection} connection
   * @param {(notice: Notice) => void} notify
   */
  constructor(view, connection, notify) {
    super(view, connection.platform);
    /** The server's latest view, with nothing predicted. */
    this.saved = view;
    this.#connection = connection;
    this.#notify = notify;
    this.setClock(false, view.elapsed_ms);
    this.loadUnsent();
    this.receiveView(view);
  }

  get unsaved() {
    return this.#queue.length;
  }

  /** Whether the table is behind, because actions from before a reload are not yet drawn. */
  get restoring() {
    return this.#queue.findIndex(({ id }) => id === this.#restoredId) >= this.#predicted;
  }

  /** @param {boolean} onScreen */
  show(onScreen) {
    this.#time.show(onScreen);
  }

  onDisconnected() {
    this.#time.takeOver();
  }

  /** From now on, shows actions before the server has answered them. @param {Rules} rules */
  useRules(rules) {
    this.#predictor = rules("Predictor", this.saved);
    this.#predictQueue();
  }

  targets = (/** @type {string} */ card) => this.#callPredictor("targets", card);
  suggest = () => this.#callPredictor("suggest");
  safeMove = () => (this.#queue.length > this.#predicted ? null : this.#callPredictor("safe_move"));
  pause = () => this.#setPause("pause");
  resume = () => this.#setPause("resume");

  /** @param {"move" | "verdict"} want */
  async hint(want) {
    await this.settled();
    const { id: game, seq } = this.saved;
    return this.#connection.request({ type: "hint", game, seq, want });
  }

  /** Resolves once every action is saved or refused. Rejects if the server is away. */
  async settled() {
    while (this.#queue.length) {
      await this.#connection.ready();
      let stop = () => {};
      await new Promise((resolve) => {
        stop = this.subscribe(resolve);
        this.#connection.nextState().then(resolve);
      });
      stop();
    }
  }

  /** Loads the actions that another tab, or this one before a reload, could not send. */
  loadUnsent() {
    if (this.#queue.length) return;
    this.#queue = load(UNSENT + this.saved.id) ?? [];
    this.#queueStored = this.#queue.length > 0;
    const last = this.#queue.at(-1);
    this.#restoredId = last?.id ?? "";
    this.#time.restore(last?.elapsed_ms ?? undefined);
  }

  resend() {
    this.platform.clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    for (const command of this.#queue) this.#send(command);
    if (this.#pendingPause) this.#send(this.#pendingPause);
  }

  /**
   * Drops the actions that this view confirms, and rolls the rest back if they no longer apply.
   * @param {GameView} view
   * @param {Frame} [frame]
   */
  receiveView(view, frame) {
    const step = view.seq - this.saved.seq;
    const { last } = view;
    const confirmed = this.#queue.splice(0, this.#queue.findIndex(({ id }) => id === last?.id) + 1);
    const wasPredicted = confirmed.length <= this.#predicted;
    this.#predicted = Math.max(this.#predicted - confirmed.length, 0);
    this.saved = view;
    if (frame?.type === "state" && frame.re === this.#pendingPause?.id) this.#pendingPause = null;
    if (confirmed.length) this.#stopWaiting();

    /** @type {Omit<Change, "view" | "before">} */
    let change = { cause: "sync" };
    const overtaken = this.#queue.length > 0 && view.seq > this.#queue[0].seq;
    if (overtaken && last?.type === "hint" && view.seq === this.#queue[0].seq + 1) {
      // A hint takes a seq but moves no card, so the actions still make sense.
      this.#requeue(this.#queue);
    } else if (overtaken) {
      const refusal = { code: "stale", message: "The game has moved on." };
      change = { cause: "refused", move: this.#queue[0].move, refusal };
      if (view.status !== "playing") {
        // Some may have been saved, with their answers lost, before the server closed the game.
        const saved = last?.type === "abandon" ? view.seq - 1 - this.#queue[0].seq : 0;
        this.#reportLost(this.#queue.length - saved);
      }
      this.#requeue([]);
    } else if (step === 1 && (confirmed.length ? !wasPredicted : !this.#queue.length)) {
      const move = last?.move ?? undefined;
      const played = (frame?.type === "state" && frame.played) || undefined;
      change = { cause: causeOf(last?.type), move, played };
      if (!confirmed.length) change.elsewhere = true;
    }
    const online = this.#connection.state === "online";
    const movedElsewhere = step > 0 && !confirmed.length && !this.#queue.length;
    this.#time.receiveView(view, { caughtUp: online && !this.#queue.length, movedElsewhere });
    if (!online) this.#time.takeOver();
    const next = this.#reconcile(confirmed);
    if (change.cause === "sync" && unknownFaces(next) < unknownFaces(this.view)) {
      change.cause = "face";
    }
    this.publish(next, change);
    this.#predictQueue();
  }

  /**
   * Handles an error if it answers one of this game's commands. Its view has been received.
   * @param {ErrorFrame} frame
   */
  receiveError(frame) {
    const index = this.#queue.findIndex(({ id }) => id === frame.re);
    if (index < 0 && frame.re !== this.#pendingPause?.id) return;
    const { code, message, reason, retry_after_ms } = frame;
    const command = this.#queue[index];
    // When one action has to be sent again, those behind it come back stale, but are still good.
    const outOfOrder = code === "stale" && (index > 0 || command.seq === this.saved.seq);
    if (outOfOrder || isRetryable(frame)) {
      this.#retryTimer ||= this.platform.setTimeout(
        () => this.resend(),
        Math.max(retry_after_ms ?? 0, RETRY_MS),
      );
    } else if (!command) {
      this.#pendingPause = null;
      this.publish(this.#currentView(), { cause: "sync" });
    } else if (!index) {
      // If this action was never drawn, the later ones did not build on it, and still apply.
      const keepRest = !this.#predicted && (code === "illegal_move" || code === "bad_request");
      if (code === "game_over") this.#reportLost(this.#queue.length);
      this.#requeue(keepRest ? this.#queue.slice(1) : []);
      this.#refuse(command, { code, message, reason }, this.#reconcile([]));
      this.#predictQueue();
    }
  }

  /** @param {Action} action */
  act(action) {
    const reason = this.#whyBlocked();
    if (reason) {
      const refusal = { code: "offline", reason, message: "The table is waiting for the server." };
      return this.#refuse(action, refusal, this.view);
    }
    const unpredicted = this.#queue.length > this.#predicted;
    // A second tap on a card that has not moved yet means the same move.
    const again = action.move && action.move !== "s" && action.move === this.#queue.at(-1)?.move;
    if (unpredicted && again) return;
    const outcome = unpredicted ? null : this.#callPredictor("predict", action);
    if (outcome?.refusal) return this.#refuse(action, outcome.refusal, this.view);
    this.#pendingPause = null;
    // A tap, such as `7H`, is sent as the move that was drawn, such as `7H>3`.
    this.#enqueue(
      action.type === "move" && outcome?.move ? { ...action, move: outcome.move } : action,
    );
    this.#storeQueue();
    if (outcome) this.#showPrediction(action, outcome);
    else if (this.view.paused) this.publish(this.#currentView(), { cause: "sync" });
  }

  /** @override @type {BaseGame["publish"]} */
  publish(view, change) {
    super.publish(view, change);
    this.#time.update();
  }

  /** An action must not be built on a table that is behind, or arrive late against a shared clock. */
  #whyBlocked() {
    if (this.restoring) return "restoring";
    const cutOff = this.delayed || this.#connection.state !== "online";
    return cutOff && sharesTime(this.saved) ? "shared_time" : null;
  }

  /** @param {number} count */
  #reportLost(count) {
    if (count > 0) this.#notify({ type: "movesLost", count, sharedTime: sharesTime(this.saved) });
  }

  #onDelayed() {
    this.delayed = true;
    this.#time.takeOver();
    this.#connection.check();
    this.publish(this.view, { cause: "sync" });
  }

  #stopWaiting() {
    this.platform.clearTimeout(this.#delayTimer);
    this.#delayTimer = 0;
    this.delayed = false;
  }

  /** @param {Action} action */
  #enqueue(action) {
    const before = this.#queue.at(-1);
    const seq = before ? before.seq + 1 : this.saved.seq;
    const command = {
      elapsed_ms: this.elapsedMs(),
      ...action,
      id: commandId(),
      seq,
      after: before?.id,
    };
    this.#queue.push(command);
    if (!this.#retryTimer) this.#send(command);
  }

  /**
   * Queues these actions afresh, with new ids and seqs. The copies sent earlier can never apply,
   * since they follow an action that did not take place.
   * @param {Action[]} actions
   */
  #requeue(actions) {
    this.#queue = [];
    this.#predicted = Math.min(this.#predicted, actions.length);
    for (const action of actions) this.#enqueue(action);
  }

  /** @param {Command | PauseCommand} command */
  #send(command) {
    const time = this.#time.keptByPage ? {} : { elapsed_ms: undefined };
    this.#connection.send({ ...command, ...time, game: this.saved.id });
  }

  /** Stores the queue, and times the wait for its next answer. */
  #storeQueue() {
    const waiting = this.#queue.length > 0;
    if (!waiting) this.#stopWaiting();
    else this.#delayTimer ||= this.platform.setTimeout(() => this.#onDelayed(), DELAYED_MS);
    if (waiting || this.#queueStored) save(UNSENT + this.saved.id, waiting ? this.#queue : null);
    this.#queueStored = waiting;
  }

  /**
   * Stores the queue and predicts it again from the saved view. Gives the view to draw.
   * @param {Action[]} confirmed the actions that have just left the queue as saved
   */
  #reconcile(confirmed) {
    this.#storeQueue();
    const pending = this.#queue.slice(0, this.#predicted);
    const prediction = this.#callPredictor("sync", this.saved, confirmed, pending);
    if (!prediction) this.#predicted = 0;
    this.#prediction = prediction ?? {};
    return this.#currentView();
  }

  /**
   * Null if the rules are not loaded. If they fail, the game goes on without prediction.
   * @template {keyof Predictor} M
   * @param {M} method
   * @param {Parameters<Predictor[M]>} values
   */
  #callPredictor(method, ...values) {
    try {
      return this.#predictor?.(method, ...values) ?? null;
    } catch (error) {
      this.#predictor = null;
      reportError(error);
      return null;
    }
  }

  /** Shows as many more of the queued actions as can now be predicted. */
  #predictQueue() {
    while (this.#predicted < this.#queue.length) {
      const action = this.#queue[this.#predicted];
      const outcome = this.#callPredictor("predict", action);
      if (!outcome || outcome.refusal) return;
      this.#showPrediction(action, outcome);
    }
  }

  /**
   * @param {Action} action
   * @param {Outcome} outcome
   */
  #showPrediction(action, { view = {}, move, played }) {
    this.#predicted += 1;
    this.#prediction = view;
    this.publish(this.#currentView(), { cause: causeOf(action.type), move, played });
  }

  /**
   * @param {Action} action
   * @param {Refusal} refusal
   * @param {GameView} view
   */
  #refuse({ move }, refusal, view) {
    this.publish(view, { cause: "refused", move, refusal });
  }

  /** @param {"pause" | "resume"} type */
  #setPause(type) {
    this.#pendingPause = { type, id: commandId() };
    if (!this.#retryTimer) this.#send(this.#pendingPause);
    this.publish(this.#currentView(), { cause: "sync" });
  }

  /** The saved view, with the predicted actions and any unanswered pause laid over it. */
  #currentView() {
    const { saved } = this;
    const asked = this.#pendingPause && this.#pendingPause.type === "pause";
    const paused = saved.status === "playing" && (asked ?? (saved.paused && !this.#queue.length));
    return { ...saved, ...this.#prediction, paused };
  }
}
