// The page's real Python, on the MicroPython that the browser runs, read from the source tree.

import { readdirSync, readFileSync } from "node:fs";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

const ROOT = new URL("../../../", import.meta.url);
const PAGE = "foighne_client/web/games/python/";
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

const python = await loadMicroPython();
for (const [parent, folder] of [
  ["shared/", "foighne/rules/"],
  ["client/", PAGE],
]) {
  python.FS.mkdirTree(`/lib/${folder}`);
  for (const name of readdirSync(new URL(parent + folder, ROOT))) {
    if (!name.endsWith(".py")) continue;
    python.FS.writeFile(`/lib/${folder}${name}`, read(parent + folder + name));
  }
}
python.FS.writeFile("/lib/typing.py", read(`client/${PAGE}typing_shim.py`));
const { create, call } = python.pyimport(`${PAGE.replaceAll("/", ".")}bridge`);

let made = 0;
export function rules(kind, ...values) {
  const number = ++made;
  create(number, kind, JSON.stringify(values));
  return (method, ...values) => JSON.parse(call(number, method, JSON.stringify(values)));
}

/** The moves that win seed 1 in draw 3. */
export const WIN = read("tests/data/wins.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .find(({ seed, draw }) => seed === "1" && draw === 3).moves;
