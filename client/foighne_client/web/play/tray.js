// The foot of the table, where signs stand and notices pass.

import { announce } from "../shell/announcer.js";
import { h } from "../shell/dom.js";

/** @typedef {{label: string, run: () => unknown}} Offer */

const NOTICE_MS = 5000;

/** @param {import("../table/table.js").Table} table */
export function createTray(table) {
  const signs = h("div", { class: "signs" });
  const element = h("div", { class: "tray" }, signs);
  const observer = new ResizeObserver(() => table.reserve(signs.offsetHeight));
  observer.observe(signs);
  /** @type {Map<string, {says: string, element: HTMLElement}>} */
  const standing = new Map();
  let timer = 0;

  /**
   * Puts up the sign of that name, and speaks it, unless it already stands. No text takes it down.
   * @param {string} name
   * @param {string | false} [text]
   * @param {Offer[]} [offers]
   */
  function sign(name, text, offers = []) {
    const old = standing.get(name);
    const says = `${[text, offers.map(({ label }) => label)]}`;
    if (old?.says === says) return;
    if (old?.element.contains(document.activeElement)) table.focus("stock");
    old?.element.remove();
    standing.delete(name);
    if (!text) return;
    const buttons = offers.map(({ label, run }) => h("button", { onclick: () => run() }, label));
    const made = h("div", { class: "sign", "data-sign": name }, h("p", {}, text), buttons);
    standing.set(name, { says, element: made });
    // A notice floats over the cards, which do not make room for something so brief.
    (name === "notice" && !offers.length ? element : signs).prepend(made);
    announce(text);
  }

  /** A notice goes by itself, unless it offers something. @param {string | false} text @param {Offer[]} [offers] */
  function say(text, offers = []) {
    clearTimeout(timer);
    sign("notice");
    const wrapped = offers.map(({ label, run }) => ({
      label,
      run() {
        sign("notice");
        run();
      },
    }));
    sign("notice", text, wrapped);
    if (text && !offers.length)
      timer = setTimeout(() => sign("notice"), NOTICE_MS + text.length * 30);
  }

  return { element, signs, sign, say, stop: () => observer.disconnect() };
}
