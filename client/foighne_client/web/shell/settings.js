// The player's settings, which are kept in localStorage and shared by this browser's tabs.

const KEY = "foighne.settings";
const VERSION = 1;

/** From the easiest. */
export const LEVELS = /** @type {const} */ (["easy", "medium", "hard", "expert"]);

export const VARIANTS = /** @type {const} */ (["standard", "three_passes", "one_pass", "vegas"]);

const DEFAULTS = {
  language: "auto",
  theme: "auto",
  speed: "normal",
  cloth: "green",
  back: "knot",
  largePrint: false,
  stockAtFoot: false,
  leftHanded: false,
  fourColours: false,
  hideClock: false,
  showScore: false,
  tapToPickUp: false,
  autoHome: false,
  autoFinish: false,
  sound: false,
  shortcuts: true,
  draw: /** @type {1 | 3} */ (1),
  winnable: false,
  level: /** @type {Level | "any"} */ ("any"),
  variant: /** @type {(typeof VARIANTS)[number]} */ ("standard"),
};

/** @typedef {typeof DEFAULTS} Settings */
/** @typedef {(typeof LEVELS)[number]} Level */

/** @type {Record<string, unknown[]>} */
export const CHOICES = {
  theme: ["auto", "light", "dark"],
  speed: ["slow", "normal", "fast", "off"],
  cloth: ["green", "blue", "wine", "slate"],
  back: ["knot", "waves", "spirals", "plain"],
  draw: [1, 3],
  level: ["any", ...LEVELS],
  variant: [...VARIANTS],
};

/** @type {Readonly<Settings>} */
export const settings = { ...DEFAULTS };

/** @type {Set<() => void>} */
const listeners = new Set();
const dark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  storeSettings(changes);
  apply();
}

/** Saves choices for the next load, without applying them to this page. @param {Partial<Settings>} changes */
export function storeSettings(changes) {
  try {
    // Merge, so that settings which only a newer release knows are kept.
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...stored(), ...changes }));
  } catch {
    // Storage is blocked or full: the choice lasts as long as the page.
  }
}

/** @param {() => void} listener @returns {() => void} stops listening */
export function onSettings(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @returns {Record<string, unknown>} */
function stored() {
  try {
    const found = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return found?.constructor === Object ? found : {};
  } catch {
    return {};
  }
}

function restore() {
  const found = stored();
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    const value = found[name];
    const valid = CHOICES[name]?.includes(value) ?? typeof value === typeof usual;
    if (valid) Object.assign(settings, { [name]: value });
  }
  apply();
}

function apply() {
  const root = document.documentElement;
  root.dataset.theme =
    settings.theme === "auto" ? (dark.matches ? "dark" : "light") : settings.theme;
  Object.assign(root.dataset, { cloth: settings.cloth, back: settings.back });
  // A phone's own bars take the cloth's colour.
  const felt = getComputedStyle(root).getPropertyValue("--felt-deep").trim();
  if (felt) document.querySelector("meta[name=theme-color]")?.setAttribute("content", felt);
  root.classList.toggle("stock-at-foot", settings.stockAtFoot);
  root.classList.toggle("four-colours", settings.fourColours);
  root.classList.toggle("left-handed", settings.leftHanded);
  root.classList.toggle("still", settings.speed === "off");
  for (const listener of [...listeners]) listener();
}

dark.addEventListener("change", apply);
addEventListener("storage", (event) => event.key === KEY && restore());
restore();
