/** @template T */
export class Listeners {
  /** @type {Set<(news: T) => void>} */
  #all = new Set();

  /** @param {(news: T) => void} listener */
  add = (listener) => {
    this.#all.add(listener);
    return () => void this.#all.delete(listener);
  };

  /** @param {T} news */
  emit(news) {
    for (const listener of [...this.#all]) {
      // A fault in drawing must not keep a move from being saved.
      try {
        listener(news);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
