import { api } from "../net/api.js";
import { announce } from "./announcer.js";
import { field } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./text.js";

/** The address at which other people reach a page of this server. @param {string} path */
export async function publicUrl(path) {
  const site = await api("GET", "/site").catch(() => null);
  return (site?.public_url ?? location.origin).replace(/\/$/, "") + path;
}

/**
 * An address as people type it. If it needs two lines, it breaks before its path.
 * @param {string} url
 */
export function addressToType(url) {
  const [host, ...path] = url.replace(/^https?:\/\//, "").split("/");
  return h("span", {}, host, h("wbr"), `/${path.join("/")}`);
}

/** A read-only field with a Copy button. @param {string} label @param {string} value */
export function copyField(label, value) {
  const { element, input } = field(label, { value, readonly: true, onfocus: () => input.select() });
  const onclick = async () => {
    input.select();
    // Over plain HTTP there is no `navigator.clipboard`, but `execCommand` still works.
    const copied = await (navigator.clipboard?.writeText(input.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    button.textContent = t(copied ? "menu.copied" : "menu.copy");
    announce(t(copied ? "menu.copied" : "menu.copyByHand"));
  };
  const button = h("button", { type: "button", onclick }, t("menu.copy"));
  return h("div", { class: "with-button" }, element, button);
}
