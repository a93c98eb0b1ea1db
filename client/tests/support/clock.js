/** Lets every promise that can settle do so. */
export const settle = () => new Promise(setImmediate);

/** Time that passes only when a test says so. */
export class Clock {
  now = 0;
  #timers = new Map();
  #lastId = 0;

  setTimeout(callback, ms = 0) {
    this.#timers.set(++this.#lastId, { callback, due: this.now + ms });
    return this.#lastId;
  }

  clearTimeout(id) {
    this.#timers.delete(id);
  }

  /** Runs the timers that fall due, in order. With no `ms`, it finishes what is under way. */
  async advance(ms = 0) {
    const end = this.now + ms;
    for (;;) {
      await settle();
      const [id, timer] = [...this.#timers].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      if (!timer || timer.due > end) break;
      this.#timers.delete(id);
      this.now = timer.due;
      timer.callback();
    }
    this.now = end;
  }
}
