import { h } from "../../shell/dom.js";

const REVOKE_AFTER_MS = 60_000;

/** Has the browser download an address. @param {string} name @param {string} href */
export function saveFrom(name, href) {
  h("a", { href, download: name }).click();
}

/** Hands the browser a file to save. @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  saveFrom(name, href);
  // Some browsers read the blob only after the player has chosen where to save it.
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

/** @param {string} name @param {unknown} value */
export function saveJson(name, value) {
  saveFile(name, new Blob([JSON.stringify(value, null, 2), "\n"], { type: "application/json" }));
}
