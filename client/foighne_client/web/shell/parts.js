// The page loads in two steps. First comes what the table needs for a move: main.js with its
// imports, styles/first.css, and the texts inside index.html. Everything else is a part, which is
// loaded when it is first wanted.

import { h } from "./dom.js";
import { loadAllTexts } from "./text.js";

/** @type {Promise<unknown> | undefined} */
let styles;

/**
 * Gives a part's module once every text and style has arrived too:
 * `const { openMenu } = await loadPart(import("./menu.js"))`.
 * So a part may call `t` in its functions, but not at its top level.
 * @template Module
 * @param {Promise<Module>} importing
 */
export async function loadPart(importing) {
  const [module] = await Promise.all([importing, loadAllTexts(), loadRestOfStyles()]);
  return module;
}

function loadRestOfStyles() {
  styles ??= new Promise((onload, reject) => {
    const href = document.querySelector("meta[name=rest-styles]")?.getAttribute("content");
    const onerror = () => {
      styles = undefined;
      link.remove();
      reject(new Error(`Could not load ${href}`));
    };
    const link = h("link", { rel: "stylesheet", href, onload, onerror });
    document.head.append(link);
  });
  return styles;
}
