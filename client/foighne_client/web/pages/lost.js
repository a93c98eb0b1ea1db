import { fill, h } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";

/** @type {import("../shell/router.js").Mount} */
export async function mount(root) {
  setTitle(t("shell.lost"));
  const home = h("a", { class: "button primary", href: "/" }, t("shell.play"));
  fill(root, h("h1", {}, t("shell.lost")), h("p", {}, home));
}
