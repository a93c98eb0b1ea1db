/** @template T */
export class Listeners {
  /** @type {Set<(event: T) => void>} */
  #all = new Set();

  /** @param {(event: T) => void} listener */
  add = (listener) => {
    this.#all.add(listener);
    return () => void this.#all.delete(listener);
  };

  /** @param {T} event */
  emit(event) {
    for (const listener of [...this.#all]) {
      // An error in one listener, such as the table, must not stop a move from being saved.
      try {
        listener(event);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
