// The Python rules, running in the page on MicroPython.

/** @typedef {(method: string, ...values: unknown[]) => any} PythonObject */
/** @typedef {(kind: "Foresight" | "Solo", ...values: unknown[]) => PythonObject} Rules */

const MICROPYTHON = "/static/vendor/micropython/micropython.mjs";
const PACKAGE = "foighne_client.web.games.python";
// In the order of their imports.
const MODULES = ["actions", "foresight", "solo", "bridge"];

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response.text();
}

/** @param {string} name */
const source = (name) => download(`/static/games/python/${name}.py`);

// A pointer that has been held still for this long is taken to be lost.
const STILL_MS = 3000;
let heldUntil = 0;
for (const type of /** @type {const} */ ([
  "pointerdown",
  "pointermove",
  "pointerup",
  "pointercancel",
])) {
  const note = (/** @type {PointerEvent} */ { buttons }) => {
    heldUntil = buttons ? performance.now() + STILL_MS : 0;
  };
  addEventListener(type, note, { capture: true, passive: true });
}

/** Starting Python takes the page's own thread, so it is done in pieces, and never in a drag. */
async function lull() {
  do await new Promise((resolve) => setTimeout(resolve, heldUntil ? 50 : 0));
  while (performance.now() < heldUntil);
}

/** @returns {Promise<Rules>} */
export async function loadRules() {
  if (typeof WebAssembly !== "object") throw new Error("WebAssembly is turned off");
  const [python, rules, standIn, ...modules] = await Promise.all([
    import(MICROPYTHON).then(({ loadMicroPython }) => lull().then(() => loadMicroPython())),
    download("/static/rules.json"),
    source("stand_in"),
    ...MODULES.map(source),
  ]);
  /** @type {Record<string, string>} */
  const files = { ...JSON.parse(rules), "typing.py": standIn };
  MODULES.forEach((name, place) => {
    files[`${PACKAGE.replaceAll(".", "/")}/${name}.py`] = modules[place];
  });
  for (const [path, text] of Object.entries(files)) {
    python.FS.mkdirTree(`/lib/${path.replace(/[^/]*$/, "")}`);
    python.FS.writeFile(`/lib/${path}`, text);
  }
  for (const name of ["foighne.rules", ...MODULES.map((name) => `${PACKAGE}.${name}`)]) {
    await lull();
    python.runPython(`import ${name}`);
  }
  const { create, call, release } = python.pyimport(`${PACKAGE}.bridge`);
  const unused = new FinalizationRegistry((number) => release(number));
  let made = 0;
  return (kind, ...values) => {
    const number = ++made;
    create(number, kind, JSON.stringify(values));
    /** @type {PythonObject} */
    const object = (method, ...values) => JSON.parse(call(number, method, JSON.stringify(values)));
    unused.register(object, number);
    return object;
  };
}
