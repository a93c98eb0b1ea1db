// The page's texts, from the catalogues in foighne_client/texts. index.html brings the table's
// topics in the language that the server expects to be wanted. The rest are fetched.

import { settings } from "./settings.js";

/** @typedef {Record<string, Record<string, string> | undefined>} Catalogue texts by topic and key */

/** @type {{languages?: Record<string, string>, texts?: Catalogue}} */
const embedded = JSON.parse(document.getElementById("texts")?.textContent ?? "{}");

/** Each language's name for itself, by tag. */
export const LANGUAGES = embedded.languages ?? {};

/** The tag of the language on show. */
export let language = document.documentElement.lang || "en";
let texts = embedded.texts ?? {};
let plurals = new Intl.PluralRules(language);
let numbers = new Intl.NumberFormat(locale());

/** @type {Map<string, Promise<Catalogue>>} */
const catalogues = new Map();

/** The locale by which this language writes numbers and dates. */
export function locale() {
  return texts.language?.locale ?? language;
}

/** The address overrides the setting, which overrides the browser. */
export function wantedLanguage() {
  const asked = new URLSearchParams(location.search).get("lang") ?? "";
  const known = Object.keys(LANGUAGES);
  for (const wish of [asked, settings.language, ...navigator.languages]) {
    const tag = wish.toLowerCase();
    const found =
      known.find((other) => other.toLowerCase() === tag) ??
      known.find((other) => other.split("-")[0] === tag.split("-")[0]);
    if (found) return found;
  }
  return "en";
}

/** @param {string} tag */
function fetchCatalogue(tag) {
  const fetching =
    catalogues.get(tag) ??
    fetch(`/static/texts/${tag}.json`)
      .then((reply) => (reply.ok ? reply.json() : Promise.reject(new Error(`No texts in ${tag}`))))
      .catch((error) => {
        catalogues.delete(tag);
        throw error;
      });
  catalogues.set(tag, fetching);
  return fetching;
}

/** Fetches the topics that index.html did not bring. */
export async function loadAllTexts() {
  await followLanguage();
  const shown = language;
  const catalogue = await fetchCatalogue(shown);
  if (shown === language) texts = catalogue;
}

/** Changes to the wanted language. If its texts cannot be fetched, the present one stays. */
export async function followLanguage() {
  const tag = wantedLanguage();
  if (tag === language) return;
  const catalogue = await fetchCatalogue(tag).catch(() => null);
  if (!catalogue || tag !== wantedLanguage()) return;
  texts = catalogue;
  language = document.documentElement.lang = tag;
  plurals = new Intl.PluralRules(tag);
  numbers = new Intl.NumberFormat(locale());
}

/** The text for "topic.key", if there is one. @param {string} key */
export function lookUp(key) {
  const dot = key.indexOf(".");
  return texts[key.slice(0, dot)]?.[key.slice(dot + 1)];
}

/**
 * A whole phrase in pieces, so that a {placeholder} may be filled by an element. `count` picks the
 * plural form.
 * @template Value
 * @param {string} key
 * @param {Record<string, Value>} values
 * @returns {(string | Value)[]}
 */
export function phrase(key, values) {
  const form = plurals.select(Number(values.count));
  const text = lookUp(key) ?? lookUp(`${key}_${form}`) ?? lookUp(`${key}_other`);
  if (text === undefined) throw new Error(`No text for ${key}`);
  return text.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 ? values[piece] : piece;
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** @param {string} key @param {Record<string, string | number>} [values] */
export function t(key, values = {}) {
  return phrase(key, values).join("");
}
