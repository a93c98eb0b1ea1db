import { h, icon } from "./dom.js";
import { pageLink, WAYS_TO_PLAY } from "./links.js";
import { loadPart } from "./parts.js";
import { t } from "./text.js";
import { isShared, switchRequests } from "./turns.js";

/** @typedef {{label: string, icon: string, run: () => unknown, disabled?: boolean}} MenuAction */

export function brand() {
  const mark = h("img", { src: "/static/art/icon.svg", alt: "", width: 32, height: 32 });
  return h("a", { class: "brand", href: "/" }, mark, h("span", {}, "Foighne"));
}

/** @param {() => MenuAction[] | Promise<MenuAction[]>} [actions] what the menu offers for the game on the table */
export function menuButton(actions = () => []) {
  const onclick = async () => {
    const offered = await actions();
    const { openMenu } = await loadPart(import("./menu.js"));
    // A second press while the menu was loading must not open a second menu.
    if (!document.querySelector("dialog.menu")) openMenu(offered);
  };
  return h(
    "button",
    { class: "tool", "aria-haspopup": "dialog", onclick },
    icon("M4 7h16M4 12h16M4 17h16"),
    h("span", {}, t("shell.menu")),
  );
}

/** On a shared device, hands it to the next player. */
export function switchButton() {
  const onclick = () => switchRequests.emit();
  const drawing = icon(
    "M9 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6ZM3 19c0-7 9-7 11-4M14 9h7l-2.5-2.5M21 18h-6l2.5 2.5",
  );
  const words = h("span", {}, t("shell.switch"));
  const isWanted = isShared() && location.pathname !== "/login";
  return isWanted && h("button", { class: "tool switch", onclick }, drawing, words);
}

/** The header of every page. The play screen hides it and draws its own. */
export function bar() {
  const links = ["play", ...Object.keys(WAYS_TO_PLAY), "groups", "stats"].map((name) =>
    pageLink(name),
  );
  const nav = h("nav", { "aria-label": t("shell.pages") }, links);
  return h("header", { class: "bar" }, brand(), nav, switchButton(), menuButton());
}
