// Form controls that several pages share.

import { announce } from "./announcer.js";
import { h } from "./dom.js";

/** Counts the controls made, to give each a unique id or name. */
let made = 0;

/**
 * One of a few choices, side by side: radio buttons that look like tabs.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
export function choice(label, options, chosen, choose) {
  const name = `choice-${++made}`;
  const radios = options.map(([value, text]) => {
    const onchange = () => choose(value);
    const input = h("input", { type: "radio", name, checked: value === chosen, onchange });
    return h("label", {}, input, h("span", {}, text));
  });
  return h("div", { class: "choice", role: "radiogroup", "aria-label": label }, radios);
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} change
 * @param {string} [detail]
 */
export function toggle(label, on, change, detail) {
  const input = h("input", { type: "checkbox", role: "switch", checked: on });
  input.addEventListener("change", () => change(input.checked));
  const words = h("span", {}, label, detail && h("small", {}, detail));
  return h("label", { class: "toggle" }, words, input);
}

/**
 * A labelled input, with an error line. `complain(message)` fills it, and `complain("")` clears it.
 * @param {string} label
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function field(label, attributes = {}) {
  const id = `field-${++made}`;
  const input = h("input", { type: "text", id, "aria-describedby": `${id}-fault`, ...attributes });
  const fault = h("p", { class: "fault", id: `${id}-fault` });
  const element = h("div", { class: "field" }, h("label", { for: id }, label), input, fault);
  /** @param {string} message */
  const complain = (message) => {
    fault.textContent = message;
    input.setAttribute("aria-invalid", `${Boolean(message)}`);
    if (!message) return;
    announce(message);
    input.focus();
  };
  return { element, input, complain };
}
