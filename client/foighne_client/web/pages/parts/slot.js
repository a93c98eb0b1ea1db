// A part of a page that is fetched: what it shows while waiting, on a refusal, and with no network.

import { announce } from "../../shell/announcer.js";
import { fill, h, set } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { t } from "../../shell/text.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { Refusal } from "../../games/types" */

export class Slot {
  element = h("div", { class: "fetched stack", tabindex: -1 });
  #turn = 0;
  #failed = false;
  #signal;
  #topic;
  reload = async () => {};

  /** @param {AbortSignal} signal @param {string} [topic] whose own words for refusals come first */
  constructor(signal, topic) {
    this.#signal = signal;
    this.#topic = topic;
    addEventListener("online", () => this.#failed && this.reload(), { signal });
  }

  /**
   * What was shown stays until the answer comes, and only the last question's answer is drawn.
   * @template Answer
   * @param {() => Promise<Answer>} ask
   * @param {(answer: Answer) => Child} draw
   * @param {string} [waiting]
   */
  async load(ask, draw, waiting = t("parts.loading")) {
    const turn = ++this.#turn;
    const wanted = () => turn === this.#turn && !this.#signal.aborted;
    this.reload = () => this.load(ask, draw, waiting);
    if (this.#failed || !this.element.firstChild) this.#put(h("p", { class: "waiting" }, waiting));
    this.#failed = false;
    set(this.element, { "aria-busy": true });
    /** @param {Child} content */
    const settle = (content) => {
      this.#put(content);
      set(this.element, { "aria-busy": null });
    };
    await ask().then(
      (answer) => wanted() && settle(draw(answer)),
      (error) => wanted() && settle(this.#trouble(error)),
    );
  }

  /** Focus stays on the control with the same `data-key`, or else in the slot. @param {Child} content */
  #put(content) {
    const focused = document.activeElement;
    const within = focused instanceof HTMLElement && this.element.contains(focused);
    fill(this.element, content);
    if (!within) return;
    const keyed = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("[data-key]")]);
    const twin = keyed.find(({ dataset }) => dataset.key === focused.dataset.key);
    (twin ?? this.element).focus({ preventScroll: true });
  }

  /** @param {Refusal} error */
  #trouble(error) {
    this.#failed = true;
    const why = refusalText(error, this.#topic);
    announce(why);
    return h(
      "div",
      { class: `trouble notice ${error.code === "offline" ? "" : "bad"}` },
      h("p", {}, why),
      h("button", { onclick: () => this.reload() }, t("shell.retry")),
    );
  }
}
