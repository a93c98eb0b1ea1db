// Texts live in text/LANGUAGE/TOPIC.js. Only the present language is fetched.

import { settings } from "./settings.js";

/** @typedef {Record<string, string | Record<string, string>>} Topic */

/** @type {Map<string, Topic>} */
let topics = new Map();

/** @type {"en" | "ga"} */
export let language = wantedLanguage();
let plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat("en-IE");

/** The address overrides the setting, which overrides the browser. */
export function wantedLanguage() {
  const asked = new URLSearchParams(location.search).get("lang") ?? "";
  const tags = [asked, settings.language, ...navigator.languages];
  return /^ga/i.test(tags.find((tag) => /^(en|ga)(-|$)/i.test(tag)) ?? "") ? "ga" : "en";
}

/** @param {string} tag @param {string} name @returns {Promise<[string, Topic]>} */
async function fetchTopic(tag, name) {
  return [name, (await import(`../text/${tag}/${name}.js`)).default];
}

/** @param {string[]} names */
export async function loadText(...names) {
  const tag = language;
  const fetched = await Promise.all(names.map((name) => fetchTopic(tag, name)));
  if (tag !== language) await loadText(...names);
  else for (const [name, topic] of fetched) topics.set(name, topic);
}

/** Brings every loaded topic over to the wanted language, all at once. */
export async function followLanguage() {
  const tag = wantedLanguage();
  if (tag !== language) {
    topics = new Map(await Promise.all([...topics.keys()].map((name) => fetchTopic(tag, name))));
    language = tag;
    plurals = new Intl.PluralRules(tag);
  }
  document.documentElement.lang = tag;
}

/** The entry for "topic.key", if there is one. @param {string} key */
export function lookUp(key) {
  const dot = key.indexOf(".");
  return topics.get(key.slice(0, dot))?.[key.slice(dot + 1)];
}

/**
 * A whole phrase in pieces, so that a {place} may be filled by an element. `count` picks the
 * plural form.
 * @template Value
 * @param {string} key
 * @param {Record<string, Value>} values
 * @returns {(string | Value)[]}
 */
export function phrase(key, values) {
  const entry = lookUp(key);
  if (entry === undefined) throw new Error(`No text for ${key}`);
  const text =
    typeof entry === "string"
      ? entry
      : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return text.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 ? values[piece] : piece;
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** @param {string} key @param {Record<string, string | number>} [values] */
export function t(key, values = {}) {
  return phrase(key, values).join("");
}
