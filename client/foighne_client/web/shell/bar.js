import { h, icon } from "./dom.js";
import { pageLink, WAYS_TO_PLAY } from "./links.js";
import { loadPart } from "./parts.js";
import { t } from "./text.js";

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

/** The header of every page. The play screen hides it and draws its own. */
export function bar() {
  const links = ["play", ...Object.keys(WAYS_TO_PLAY), "groups", "stats"].map((name) =>
    pageLink(name),
  );
  const nav = h("nav", { "aria-label": t("shell.pages") }, links);
  return h("header", { class: "bar" }, brand(), nav, menuButton());
}
