import { KEYS } from "../play/keys.js";
import { fill, h } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { lookUp, t } from "../shell/text.js";

const SECTIONS = ["play", "rules", "keyboard", "strategy", "ranking", "saved", "history"];
const PROSE = ["saved", "history"];

/** @type {import("../shell/router.js").Mount} */
export async function mount(root) {
  setTitle(t("shell.help"));
  const contents = SECTIONS.map((name) => h("a", { href: `#${name}` }, t(`help.${name}`)));
  fill(
    root,
    h("h1", {}, t("shell.help")),
    h("p", { class: "lead" }, t("help.lead")),
    h(
      "div",
      { class: "help" },
      h("nav", { "aria-label": t("help.contents") }, contents),
      h(
        "div",
        {},
        SECTIONS.map(section),
        h("a", { class: "button primary", href: "/" }, t("help.back")),
      ),
    ),
  );
  const asked = SECTIONS.find((name) => `#${name}` === location.hash);
  const heading = asked ? document.getElementById(asked) : null;
  heading?.focus();
  heading?.scrollIntoView();
}

/** @param {string} name */
function section(name) {
  const points = [];
  for (let n = 1; lookUp(`help.${name}.${n}`); n++) points.push(t(`help.${name}.${n}`));
  const prose = PROSE.includes(name) || name === "keyboard";
  const body = points.map((point) => h(prose ? "p" : "li", {}, point));
  return h(
    "section",
    {},
    h("h2", { id: name, tabindex: -1 }, t(`help.${name}`)),
    prose ? body : h("ul", {}, body),
    name === "keyboard" && keyTable(),
  );
}

function keyTable() {
  /** @param {string} key */
  const cap = (key) =>
    h(
      "kbd",
      {},
      lookUp(`help.cap.${key}`)
        ? t(`help.cap.${key}`)
        : key.replace(/\b[a-z]$/, (letter) => letter.toUpperCase()),
    );
  const rows = KEYS.map(({ name, keys }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        keys.flatMap((key) => [cap(key), " "]),
      ),
      h("td", {}, t(`help.key.${name}`)),
    ),
  );
  const heads = ["keys", "does"].map((name) => h("th", { scope: "col" }, t(`help.${name}`)));
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}
