// Messages at the bottom of the table: banners, which stay until removed, and brief notices.

import { announce } from "../shell/announcer.js";
import { h } from "../shell/dom.js";

/** @typedef {{label: string, run: () => unknown}} Button */

const NOTICE_MS = 5000;

/** @param {import("../table/table.js").Table} table */
export function createMessages(table) {
  const banners = h("div", { class: "banners" });
  const element = h("div", { class: "messages" }, banners);
  const observer = new ResizeObserver(() => table.reserve(banners.offsetHeight));
  observer.observe(banners);
  table.onMessageArea = ({ left, right, bottom }) => {
    element.style.inset = `auto ${right}px ${bottom}px ${left}px`;
  };
  /** @type {Map<string, {key: string, element: HTMLElement}>} */
  const shown = new Map();
  let timer = 0;

  /**
   * Shows and announces the banner of that name, unless it is unchanged. Without text, removes it.
   * @param {string} name
   * @param {string | false} [text]
   * @param {Button[]} [actions]
   * @param {string} [spoken] announced in place of the text
   */
  function banner(name, text, actions = [], spoken) {
    const old = shown.get(name);
    const key = `${[text, actions.map(({ label }) => label)]}`;
    if (old?.key === key) return;
    if (old?.element.contains(document.activeElement)) table.focus("stock");
    old?.element.remove();
    shown.delete(name);
    if (!text) return;
    const buttons = actions.map(({ label, run }) => h("button", { onclick: () => run() }, label));
    const content = [h("p", {}, text), buttons.length > 0 && h("div", {}, buttons)];
    const created = h("div", { class: "banner", "data-banner": name }, content);
    shown.set(name, { key, element: created });
    // A brief notice floats over the cards. Anything with buttons makes the columns leave room.
    (name === "notice" && !actions.length ? element : banners).prepend(created);
    announce(spoken ?? text);
  }

  /**
   * Shows a notice, which disappears after a while unless it has buttons.
   * @param {string | false} text
   * @param {Button[]} [actions]
   * @param {string} [spoken] announced in place of the text
   */
  function say(text, actions = [], spoken) {
    clearTimeout(timer);
    banner("notice");
    const wrapped = actions.map(({ label, run }) => ({
      label,
      run() {
        banner("notice");
        run();
      },
    }));
    banner("notice", text, wrapped, spoken);
    if (text && !actions.length)
      timer = setTimeout(() => banner("notice"), NOTICE_MS + text.length * 30);
  }

  return { element, banners, banner, say, stop: () => observer.disconnect() };
}
