/** A countdown that the page runs between the server's updates. */
export class Deadline {
  /** From `Date.now()`, because `performance.now()` stops while a phone sleeps. */
  #at = 0;
  #timer = 0;
  #tick;

  /** @param {() => unknown} tick called as each second passes @param {AbortSignal} signal */
  constructor(tick, signal) {
    this.#tick = () => signal.aborted || tick();
    signal.addEventListener("abort", () => this.set(0));
  }

  /** In milliseconds, rounded up to a whole second. */
  get left() {
    return Math.max(Math.ceil((this.#at - Date.now()) / 1000), 0) * 1000;
  }

  /** @param {number} ms */
  set(ms) {
    this.#at = Date.now() + ms;
    this.#wait();
  }

  #wait() {
    clearTimeout(this.#timer);
    const left = this.#at - Date.now();
    if (left <= 0) return;
    this.#timer = setTimeout(
      () => {
        this.#wait();
        this.#tick();
      },
      (left % 1000) + 5,
    );
  }
}
