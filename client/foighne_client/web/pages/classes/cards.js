// Class cards: a name, a login code and its QR code, on screen and on paper.

import { api } from "../../net/api.js";
import { fill, h, icon, set } from "../../shell/dom.js";
import { addressToType, publicUrl } from "../../shell/share.js";
import { t } from "../../shell/text.js";
import { createStatusLine } from "../parts/status-line.js";

/** @import { ManagedPlayer } from "../../generated/wire" */

const PRINT_ICON = "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7Z";

/**
 * The cards, and a button that prints them. Until `signal` aborts, they are all that is printed.
 * @param {ManagedPlayer[]} players
 * @param {string} groupName
 * @param {AbortSignal} signal
 */
export function cardSheet(players, groupName, signal) {
  const statusLine = createStatusLine("classes");
  const cards = players.map((player) => {
    const [qr, address] = [h("div", { class: "qr" }), h("small")];
    const element = h(
      "li",
      {},
      qr,
      h("small", {}, h("bdi", {}, groupName)),
      h("strong", {}, h("bdi", {}, player.name)),
      h("code", {}, player.login_code),
      address,
    );
    return { player, qr, address, element };
  });
  const list = h(
    "ul",
    { class: "class-cards" },
    cards.map(({ element }) => element),
  );
  // A copy at the top of the document, since a dialog's content is not printed over several pages.
  const paper = h("div", { class: "on-paper" });
  document.body.append(paper);
  document.body.classList.add("has-paper");
  signal.addEventListener("abort", () => {
    paper.remove();
    document.body.classList.remove("has-paper");
  });

  /** Fetches the QR codes that are missing. One at a time, to leave the server free for games. */
  async function complete() {
    const url = await publicUrl("/login");
    for (const { address } of cards)
      fill(address, t("classes.card.where"), " ", h("b", {}, addressToType(url)));
    try {
      for (const { player, qr } of cards)
        if (!qr.firstChild && !signal.aborted) fill(qr, await qrCode(player.login_code));
    } finally {
      fill(paper, list.cloneNode(true));
    }
  }
  fill(paper, list.cloneNode(true));
  // If this fails, the button tries again and says why.
  const firstTry = complete().catch(() => {});
  const printAll = async () => {
    await firstTry;
    await complete();
    if (!signal.aborted) print();
  };
  const button = h(
    "button",
    { class: "primary", onclick: () => statusLine.attempt(printAll) },
    icon(PRINT_ICON),
    t(players.length > 1 ? "classes.print" : "classes.print.one"),
  );
  return { button, element: h("div", { class: "stack" }, statusLine.element, list) };
}

/** Inline, since the page's security policy allows no image from a blob. @param {string} login_code */
async function qrCode(login_code) {
  const file = await api("POST", "/login-code/qr.svg", { login_code });
  const image = new DOMParser().parseFromString(await file.text(), "image/svg+xml");
  return set(image.documentElement, { "aria-hidden": true });
}
