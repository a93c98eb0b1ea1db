import { announcer } from "./announcer.js";
import { h, icon } from "./dom.js";
import { t } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */
/**
 * A button under a dialog. It closes the dialog and then runs.
 * @typedef {{label: string | Element, run?: () => unknown, kind?: "primary" | "danger", focus?: boolean}} Action
 */

let opened = 0;

/**
 * Opens a modal dialog. Escape, its cross, a click outside it and leaving the page close it.
 * @param {{title: string, body?: Child, actions?: Action[], kind?: string}} options
 */
export function openDialog({ title, body, actions = [], kind = "" }) {
  const id = `dialog-${++opened}`;
  /** @type {() => void} */
  const close = () => {
    element.close();
    // Screen readers ignore everything outside a modal dialog, so the announcer must always be
    // inside the topmost one.
    if (element.contains(announcer)) {
      announcer.replaceChildren();
      ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(announcer);
    }
    element.remove();
  };
  const buttons = actions.map((action) => {
    const onclick = () => {
      close();
      action.run?.();
    };
    return h("button", { class: action.kind, autofocus: action.focus, onclick }, action.label);
  });
  const cross = h(
    "button",
    { class: "quiet cross", "aria-label": t("menu.close"), onclick: close },
    icon("M6 6l12 12M18 6 6 18"),
  );
  const element = h(
    "dialog",
    {
      class: kind,
      "aria-labelledby": id,
      "aria-describedby": buttons.length ? `${id}-body` : null,
    },
    h(
      "div",
      { class: "sheet" },
      h("div", { class: "sheet-head" }, h("h2", { id }, title), cross),
      h("div", { id: `${id}-body`, class: "stack" }, body),
      buttons.length > 0 && h("div", { class: "actions" }, buttons),
    ),
  );
  // A click on the backdrop closes the dialog only if the press began there too. Otherwise
  // dragging a text selection out of the dialog would close it.
  let pressedOutside = false;
  element.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === element;
  });
  element.addEventListener(
    "click",
    (event) => pressedOutside && event.target === element && close(),
  );
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    element.addEventListener("close", () => {
      close();
      resolve();
    });
  });
  announcer.replaceChildren();
  element.append(announcer);
  document.body.append(element);
  element.showModal();
  return { element, close, closed };
}

/**
 * Asks before something that cannot be taken back. The safe answer has the focus.
 * @param {{title: string, body: string, yes: string, no?: string, danger?: boolean}} question
 */
export async function confirm({ title, body, yes, no = t("menu.no"), danger = false }) {
  let agreed = false;
  const run = () => {
    agreed = true;
  };
  await openDialog({
    title,
    body: h("p", {}, body),
    actions: [
      { label: no, focus: true },
      { label: yes, kind: danger ? "danger" : "primary", run },
    ],
  }).closed;
  return agreed;
}
