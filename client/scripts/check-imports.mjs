// Fails on an import cycle, an import that runs upwards, or a source file that nothing imports.

import fs from "node:fs";
import { compile, WEB } from "./bundle.mjs";

/** The page's folders, from the top. A file imports only from its own folder and those below. */
const LAYERS = [".", "pages", "play", "table", "shell", "games", "net", "generated"];

/** @param {string} file */
const folderOf = (file) => (file.includes("/") ? file.split("/")[0] : ".");

const { inputs } = (await compile()).metafile;
const isOurs = (/** @type {string} */ file) => !/^part:|node_modules/.test(file);
const modules = Object.keys(inputs).filter((file) => isOurs(file) && file.endsWith(".js"));

/** Dynamic imports count too. @param {string} file */
const importsOf = (file) =>
  inputs[file].imports.map(({ path }) => path.replace(/^part:/, "")).filter(isOurs);

/** @type {string[]} */
const faults = [];
/** @type {Set<string>} */
const visited = new Set();

/** @param {string} file @param {string[]} trail the imports that led here */
function findCycles(file, trail) {
  if (trail.includes(file)) {
    faults.push(`Import cycle: ${[...trail.slice(trail.indexOf(file)), file].join(" → ")}`);
  }
  if (visited.has(file)) return;
  visited.add(file);
  for (const next of importsOf(file)) findCycles(next, [...trail, file]);
}

for (const file of modules) {
  findCycles(file, []);
  const layer = LAYERS.indexOf(folderOf(file));
  if (layer < 0) faults.push(`${file} is in no layer: add its folder to LAYERS`);
  for (const next of importsOf(file)) {
    if (LAYERS.indexOf(folderOf(next)) < layer) faults.push(`${file} imports upwards: ${next}`);
  }
}
for (const found of fs.readdirSync(WEB, { recursive: true, encoding: "utf8" })) {
  const file = found.replaceAll("\\", "/");
  if (/\.(js|css)$/.test(file) && !/^(sw\.js|vendor\/)/.test(file) && !inputs[file]) {
    faults.push(`Nothing imports ${file}`);
  }
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
