import { h } from "./dom.js";
import { t } from "./text.js";

/** A link to one of the main pages, marked if it is the page on show. @param {string} name */
export function pageLink(name) {
  const href = name === "play" ? "/" : `/${name}`;
  return h("a", { href, "aria-current": href === location.pathname && "page" }, t(`shell.${name}`));
}
