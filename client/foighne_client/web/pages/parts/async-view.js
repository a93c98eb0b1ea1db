// A part of a page that fetches its content, with a loading state, an error state and a retry.

import { announce } from "../../shell/announcer.js";
import { fill, h, set } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { t } from "../../shell/text.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { Refusal } from "../../games/types" */

/**
 * Replaces an element's content. Focus moves to the new control with the same `data-key`, if any.
 * @param {HTMLElement} element
 * @param {Child} content
 */
export function refill(element, content) {
  const focused = document.activeElement;
  const within = focused instanceof HTMLElement && element.contains(focused);
  fill(element, content);
  if (!within) return;
  const keyed = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-key]")]);
  const match = keyed.find(({ dataset }) => dataset.key === focused.dataset.key);
  (match ?? element).focus({ preventScroll: true });
}

export class AsyncView {
  element = h("div", { class: "fetched stack", tabindex: -1 });
  #latest = 0;
  #failed = false;
  #signal;
  #topic;
  reload = async () => {};

  /** @param {AbortSignal} signal @param {string} [topic] for `refusalText` */
  constructor(signal, topic) {
    this.#signal = signal;
    this.#topic = topic;
    addEventListener("online", () => this.#failed && this.reload(), { signal });
  }

  /**
   * The old content stays until the reply comes. If calls overlap, only the latest is drawn.
   * @template Answer
   * @param {() => Promise<Answer>} request
   * @param {(answer: Answer) => Child} draw
   * @param {string} [waiting]
   */
  async load(request, draw, waiting = t("parts.loading")) {
    const ticket = ++this.#latest;
    const wanted = () => ticket === this.#latest && !this.#signal.aborted;
    this.reload = () => this.load(request, draw, waiting);
    if (this.#failed || !this.element.firstChild)
      refill(this.element, h("p", { class: "waiting" }, waiting));
    this.#failed = false;
    set(this.element, { "aria-busy": true });
    /** @param {Child} content */
    const settle = (content) => {
      refill(this.element, content);
      set(this.element, { "aria-busy": null });
    };
    await request().then(
      (answer) => wanted() && settle(draw(answer)),
      (error) => wanted() && settle(this.#errorNotice(error)),
    );
  }

  /** @param {Refusal} error */
  #errorNotice(error) {
    this.#failed = true;
    const why = refusalText(error, this.#topic);
    announce(why);
    return h(
      "div",
      { class: `with-action notice ${error.code === "offline" ? "" : "bad"}` },
      h("p", {}, why),
      h("button", { onclick: () => this.reload() }, t("shell.retry")),
    );
  }
}
