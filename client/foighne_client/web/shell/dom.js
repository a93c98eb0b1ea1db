/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | {[index: number]: Child, length: number}} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Builds an element. Strings always become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * A function is a listener (`onclick`). Null removes an attribute, as does false outside `aria-*`.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, given] of Object.entries(attributes)) {
    const value = typeof given === "boolean" && !/^aria-/.test(name) ? (given ? "" : null) : given;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
  return element;
}

/**
 * Replaces an element's children, leaving out false, null and undefined.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = /** @type {unknown[]} */ (children).flat(9).filter((child) => child || child === 0);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/** A line drawing on a 24 by 24 grid. @param {string} d */
export function icon(d) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d }),
  );
}
