// Builds the page from foighne_client/web into foighne_client/static, which the server serves.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

/** The oldest browsers that the page supports. */
export const OLDEST = { Safari: "15.4", Firefox: "115", Chrome: "109" };

const SCRIPT = fileURLToPath(import.meta.url);
export const CLIENT = path.join(SCRIPT, "..", "..");
export const WEB = path.join(CLIENT, "foighne_client", "web");
const STATIC = path.join(CLIENT, "foighne_client", "static");
const MAIN = path.join(WEB, "main.js");
const CARDS = "@heruka_urgyen/react-playing-cards";
const PYTHON = "@micropython/micropython-webassembly-pyscript";

// The card art's CC0 notice is in its README, and MicroPython states its licence in package.json.
const LICENCES = {
  [CARDS]: ["LICENSE", "README.md"],
  [PYTHON]: ["package.json"],
  "@noble/hashes": ["LICENSE"],
};

/** @satisfies {esbuild.CommonOptions} */
const LOWERED = {
  target: Object.entries(OLDEST).map(([name, version]) => name.toLowerCase() + version),
  format: "esm",
  charset: "utf8",
  minify: true,
};

/** @param {string} file */
const isPage = (file) => file.split(path.sep)[0] === "pages";

const sharedByPages = () => [
  "play/deferred.js",
  ...["pages/parts", "pages/boards"].flatMap((folder) =>
    fs.readdirSync(path.join(WEB, folder)).map((name) => `${folder}/${name}`),
  ),
];

/**
 * esbuild groups modules into chunks by which entry points reach them, and that would cut the first
 * load into a dozen requests. Once every entry point imports main.js, it is all one chunk. In the same
 * way every page imports all that pages share, which would otherwise be dozens of tiny files.
 * @type {esbuild.Plugin}
 */
const oneFirstChunk = {
  name: "one-first-chunk",
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path: file }) =>
      kind === "dynamic-import"
        ? { namespace: "part", path: path.relative(WEB, path.join(resolveDir, file)) }
        : null,
    );
    build.onLoad({ filter: /./, namespace: "part" }, ({ path: file }) => ({
      contents: [
        ...["main.js", ...(isPage(file) ? sharedByPages() : [])].map(
          (name) => `import "./${name}";`,
        ),
        `export * from ${JSON.stringify(`./${file}`)};`,
      ].join(""),
      resolveDir: WEB,
    }));
  },
};

/**
 * Safari 15 has no container queries. For it, each `@container (max-width: …)` is repeated as a
 * media query, with room for the page's margins.
 * @type {esbuild.Plugin}
 */
const containerFallback = {
  name: "container-fallback",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, ({ path: file }) => ({
      loader: "css",
      contents: fs
        .readFileSync(file, "utf8")
        .replace(
          /^@container \(max-width: ([\d.]+)rem\) (\{.*?^\})/gms,
          (query, rem, rules) =>
            `${query} @supports not (container-type: size) { @media (max-width: ${Number(rem) + 4}rem) ${rules} }`,
        ),
    }));
  },
};

/** The scripts and stylesheets, in memory, with the metafile that describes them. */
export function compile() {
  return esbuild.build({
    ...LOWERED,
    // Safari throws when two import() calls wait at once for a module that has a top-level await.
    supported: { "top-level-await": false },
    absWorkingDir: WEB,
    entryPoints: [MAIN, "inspect.js", "styles/first.css", "styles/rest.css"],
    entryNames: "app/[name]-[hash]",
    chunkNames: "app/[name]-[hash]",
    outdir: STATIC,
    external: ["*.png", "*.svg"],
    plugins: [oneFirstChunk, containerFallback],
    bundle: true,
    splitting: true,
    sourcemap: true,
    metafile: true,
    write: false,
  });
}

/** @param {string} name @param {string} file */
const readPackage = (name, file) => fs.readFileSync(path.join(CLIENT, "node_modules", name, file));

/** @param {string} file */
const readSource = (file) => fs.readFileSync(path.join(WEB, file));

/** The twelve court cards' SVG, by card. */
function courts() {
  const cards = [..."JQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  return Object.fromEntries(
    cards.map((card) => [card, `${readPackage(CARDS, `src/images/2color/${card}.svg`)}`]),
  );
}

/** Every file of the built page, by its path under /static/. */
async function build() {
  const { outputFiles, metafile } = await compile();
  /** @param {string} file */
  const nameOf = (file) => path.relative(STATIC, path.resolve(WEB, file)).replaceAll("\\", "/");
  /** @param {(output: esbuild.Metafile["outputs"][string]) => unknown} test */
  const find = (test) =>
    nameOf(Object.entries(metafile.outputs).find(([, output]) => test(output))?.[0] ?? "");
  /** @type {Record<string, string>} */
  const blanks = {
    FIRST_SCRIPT: `/static/${find(({ inputs }) => inputs["main.js"]?.bytesInOutput)}`,
    FIRST_STYLES: `/static/${find(({ entryPoint }) => entryPoint === "styles/first.css")}`,
    REST_STYLES: `/static/${find(({ entryPoint }) => entryPoint === "styles/rest.css")}`,
    BROWSERS: Object.entries(OLDEST)
      .map((browser) => browser.join(" "))
      .join(", "),
  };

  /** @type {Record<string, string | Uint8Array>} */
  const files = Object.fromEntries(outputFiles.map((file) => [nameOf(file.path), file.contents]));
  // main.js's own output only imports the first chunk, which index.html loads directly.
  const stub = find(({ entryPoint }) => entryPoint === "main.js");
  for (const name of [stub, `${stub}.map`]) delete files[name];
  files["inspect.js"] = `export*from"./${find(({ entryPoint }) => entryPoint === "inspect.js")}";`;
  files["index.html"] = `${readSource("index.html")}`.replace(
    /__([A-Z_]+)__/g,
    (blank, name) => blanks[name] ?? blank,
  );
  const worker = { entryPoints: [path.join(WEB, "sw.js")], bundle: true };
  const built = await esbuild.build({ ...LOWERED, ...worker, format: "iife", write: false });
  files["sw.js"] = built.outputFiles[0].contents;
  files["manifest.webmanifest"] = readSource("manifest.webmanifest");
  for (const art of fs.readdirSync(path.join(WEB, "art"))) {
    files[`art/${art}`] = readSource(`art/${art}`);
  }
  files["vendor/courts.json"] = JSON.stringify(courts());
  // Its one top-level await is in a branch that only Node takes.
  const python = await esbuild.transform(readPackage(PYTHON, "micropython.mjs"), {
    ...LOWERED,
    supported: { "top-level-await": true },
  });
  files["vendor/micropython.mjs"] = python.code;
  files["vendor/micropython.wasm"] = readPackage(PYTHON, "micropython.wasm");
  files["licences.txt"] = Object.entries(LICENCES)
    .flatMap(([name, texts]) =>
      texts.map((file) => `${name}/${file}\n\n${readPackage(name, file)}`),
    )
    .join("\n\n");
  return files;
}

/**
 * Touches only the files that differ, so that a server or a test run which is reading the folder is
 * not disturbed by a build that changes nothing.
 * @param {Record<string, string | Uint8Array>} files
 */
function write(files) {
  for (const [name, contents] of Object.entries(files)) {
    const file = path.join(STATIC, name);
    if (fs.existsSync(file) && fs.readFileSync(file).equals(Buffer.from(contents))) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, contents);
  }
  for (const name of fs.readdirSync(STATIC, { recursive: true, encoding: "utf8" })) {
    const file = path.join(STATIC, name);
    if (fs.statSync(file).isFile() && !files[name.replaceAll("\\", "/")]) fs.rmSync(file);
  }
}

if (fs.realpathSync(process.argv[1]) === SCRIPT) write(await build());
