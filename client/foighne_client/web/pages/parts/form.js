import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { createStatusLine } from "./status-line.js";

/** Attributes for seeds, codes and tokens, which a phone must not autocorrect. */
export const VERBATIM = { autocapitalize: "none", autocomplete: "off", spellcheck: "false" };

/**
 * One field and its button. A refusal is shown at the field, which keeps what was typed.
 * @param {{label: string, button: string, input?: import("../../shell/dom.js").Attributes,
 *   topic?: string, primary?: boolean}} options
 * @param {(typed: string, input: HTMLInputElement) => Promise<string | void>} submit
 */
export function shortForm({ label, button, input: attributes, topic, primary }, submit) {
  const { element, input, complain } = field(label, attributes);
  const statusLine = createStatusLine(topic);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    statusLine.attempt(() => submit(input.value, input), complain);
  };
  return h(
    "form",
    { class: "stack short-form", onsubmit },
    h(
      "div",
      { class: "with-button" },
      element,
      h("button", { class: primary && "primary" }, button),
    ),
    statusLine.element,
  );
}
