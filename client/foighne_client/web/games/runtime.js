// The Python rules, running in the page on MicroPython.

const MICROPYTHON = "/static/vendor/micropython.mjs";
const PACKAGE = "foighne_client.web.games.python";
// The smallest WebAssembly module: its magic number and its version.
const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

// A pointer that is held still for this long no longer counts as a drag: its release may be lost.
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

/** Waits until no drag is in progress. Starting Python blocks the page, so it is done in steps. */
async function idle() {
  do await new Promise((resolve) => setTimeout(resolve, heldUntil ? 50 : 0));
  while (performance.now() < heldUntil);
}

/** @returns {Promise<Record<string, string>>} Python source, by its path */
async function fetchSources() {
  const response = await fetch("/static/rules.json");
  if (!response.ok) throw new Error(`The rules gave ${response.status}`);
  return response.json();
}

/** @returns {Promise<import("./rules").Rules>} */
export async function loadRules() {
  // This throws, before any download, where WebAssembly is turned off or is refused under our
  // Content-Security-Policy, as in Safari 15. The game then plays online only.
  new WebAssembly.Module(EMPTY_MODULE);
  const [python, files] = await Promise.all([
    import(MICROPYTHON).then(({ loadMicroPython }) => idle().then(() => loadMicroPython())),
    fetchSources(),
  ]);
  for (const [path, text] of Object.entries(files)) {
    python.FS.mkdirTree(`/lib/${path.replace(/[^/]*$/, "")}`);
    python.FS.writeFile(`/lib/${path}`, text);
  }
  // The bridge imports all the others, so it comes last.
  const modules = Object.keys(files).map((path) => path.slice(0, -3).replaceAll("/", "."));
  const ours = modules.filter((name) => name.startsWith(PACKAGE) && !name.endsWith(".bridge"));
  for (const name of ["foighne.rules", ...ours, `${PACKAGE}.bridge`]) {
    await idle();
    python.runPython(`import ${name}`);
  }
  const { create, call, release } = python.pyimport(`${PACKAGE}.bridge`);
  // Python holds each object until JavaScript has garbage-collected the function that calls it.
  const unused = new FinalizationRegistry((number) => release(number));
  let made = 0;
  return (/** @type {string} */ kind, /** @type {unknown[]} */ ...values) => {
    const number = ++made;
    create(number, kind, JSON.stringify(values));
    /** @type {(method: string, ...values: unknown[]) => any} */
    const object = (method, ...values) => JSON.parse(call(number, method, JSON.stringify(values)));
    unused.register(object, number);
    return object;
  };
}
