// Fails if the page uses an API or a CSS feature that one of the oldest supported browsers lacks,
// by MDN's compatibility data. esbuild lowers syntax, but adds nothing that is missing.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { CLIENT, compile, OLDEST, WEB } from "./bundle.mjs";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */

/** What the page uses only where it exists, or can do without. */
const OPTIONAL = new Set([
  "Document.exitFullscreen",
  "Document.fullscreenElement",
  "Document.fullscreenEnabled",
  "Element.requestFullscreen",
  "FetchEvent.resultingClientId",
  "Navigator.canShare",
  "Navigator.share",
  ":fullscreen",
  // The build adds a media query beside each container query.
  "@container",
  "container-type",
  // Without it, a browser prints with its own margins.
  "@page",
  // Safari 15.4 lacks this only in a flex container. The page uses it in grids.
  "align-content: start",
  "-webkit-tap-highlight-color",
  "forced-color-adjust",
  "overscroll-behavior",
  "text-wrap",
]);

const require = createRequire(import.meta.url);
/** @type {import("@mdn/browser-compat-data").CompatData} */
const { api, css, javascript } = require("@mdn/browser-compat-data");

/** Whether a supported browser lacks the feature, even in part or under a prefix. @param {Feature | undefined} feature */
function isLacking(feature) {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return Object.entries(OLDEST).some(([browser, oldest]) => {
    const releases = [support[/** @type {"safari"} */ (browser.toLowerCase())] ?? []].flat();
    return !releases.some(
      ({ version_added: added, flags }) =>
        !flags && Number.parseFloat(`${added}`.replace("≤", "")) <= Number(oldest),
    );
  });
}

/** One of TypeScript's library files, less each member and global that is lacking. @param {string} library */
function withoutLacking(library) {
  const { builtins } = javascript;
  /** @param {string} owner @param {string} name @param {Feature | undefined} feature */
  const isBarred = (owner, name, feature) =>
    isLacking(feature) && !OPTIONAL.has(owner ? `${owner}.${name}` : name);
  // A mixin's members, such as roundRect, are found by the link to MDN in their comments.
  const linked = /docs\/Web\/API\/(\w+)\/(\w+)\)\s*\*\/\n {4}\w.*;$/gm;
  return library
    .replace(linked, (member, owner, name) =>
      isBarred(owner, name, api[owner]?.[name]) ? "*/" : member,
    )
    .replace(
      /^( *)(interface|declare var) (\w+)[^\n;]*\{$.*?^\1\}/gms,
      (block, indent, kind, type) => {
        const owner = type.replace(/^Readonly|Constructor$/g, "");
        const features = api[owner] ?? builtins[owner] ?? builtins.Intl[owner];
        const suffix = kind === "interface" ? "" : "_static";
        const member = new RegExp(`^${indent}    (?:readonly |get |set )?(\\w+)[<(:].*;$`, "gm");
        return block.replace(member, (line, name) =>
          isBarred(owner, name, features?.[name + suffix]) ? "" : line,
        );
      },
    )
    .replace(/^declare (var|function) (\w+)/gm, (start, kind, name) =>
      isBarred("", name, api[name] ?? api.Window[name] ?? builtins[name])
        ? `declare ${kind} lacking${name}`
        : start,
    );
}

/** Type-checks the page against libraries that hold only what every supported browser has. */
function checkScripts() {
  const native = `@typescript/typescript-${process.platform}-${process.arch}`;
  const libraries = path.join(require.resolve(`${native}/package.json`), "..", "lib");
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "foighne-"));
  for (const name of fs.readdirSync(libraries)) {
    if (!/^lib\.(dom|decorators|es5|es20(1\d|2[0-3])\.(?!full))/.test(name)) continue;
    const library = fs.readFileSync(path.join(libraries, name), "utf8").replaceAll("\r", "");
    fs.writeFileSync(path.join(scratch, name), withoutLacking(library));
  }
  const project = {
    extends: path.join(CLIENT, "tsconfig.json"),
    compilerOptions: { lib: null, noLib: true, skipLibCheck: true },
    include: ["*.d.ts", `${WEB}/**/*.js`],
  };
  fs.writeFileSync(path.join(scratch, "tsconfig.json"), JSON.stringify(project));
  const tsc = path.join(CLIENT, "node_modules", "typescript", "bin", "tsc");
  const run = spawnSync(process.execPath, [tsc, "-p", scratch], { encoding: "utf8" });
  fs.rmSync(scratch, { recursive: true });
  return run.status === 0 ? [] : [run.stdout + run.stderr];
}

/** The features that a declaration uses, by name. @param {string} property @param {string} value */
function featuresOf(property, value) {
  const known = css.properties[property];
  const { types } = css;
  /** @type {[string, Feature | undefined][]} */
  const used = [[property, known]];
  for (const [, word, call] of value.replace(/".*?"/g, "").matchAll(/([a-z][\w-]*)(\()?/g)) {
    const callable = types[word] ?? types.color[word] ?? types.gradient[word] ?? types.image[word];
    used.push(call ? [`${word}()`, callable] : [`${property}: ${word}`, known?.[word]]);
  }
  if (/\dcq[a-z]/.test(value)) used.push(["cq units", types.length.container_query_length_units]);
  if (/\dr?lh\b/.test(value)) used.push(["lh", types.length.lh]);
  if (property === "content" && /\/ ?"/.test(value)) used.push(["content: … /", known.alt_text]);
  return used;
}

/**
 * A lacking feature is allowed inside @supports, or straight after a declaration of the same
 * property, which is then its fallback.
 * @param {string} sheet minified
 */
function checkStyles(sheet) {
  /** @type {[string, Feature | undefined][]} */
  const used = [];
  /** @type {string[]} */
  const blocks = [];
  let previous = "";
  for (const [, text, end] of sheet.matchAll(/((?:"[^"]*"|[^{};"])*)([{};])/g)) {
    const isGuarded = [...blocks, text].some((block) => block.startsWith("@supports"));
    const [, property = "", value = ""] = (end !== "{" && /^([\w-]+):(.*)/s.exec(text)) || [];
    // A browser finds a value with var() invalid too late to go back to the one before.
    const hasFallback = property === previous && !value.includes("var(");
    if (end === "{" && !isGuarded) {
      const rule = /^@([\w-]+)/.exec(text)?.[1];
      if (rule) used.push([`@${rule}`, css["at-rules"][rule]]);
      for (const [, name] of rule ? [] : text.matchAll(/:([a-z][\w-]*)/g)) {
        used.push([`:${name}`, css.selectors[name]]);
      }
    } else if (property && !isGuarded && !hasFallback && !OPTIONAL.has(property)) {
      used.push(...featuresOf(property, value));
    }
    previous = end === ";" ? property : "";
    if (end === "{") blocks.push(text);
    if (end === "}") blocks.pop();
  }
  return used
    .filter(([name, feature]) => !OPTIONAL.has(name) && isLacking(feature))
    .map(([name]) => `CSS with no fallback: ${name}`);
}

const sheets = (await compile()).outputFiles.filter((file) => file.path.endsWith(".css"));
const faults = new Set([...checkScripts(), ...sheets.flatMap(({ text }) => checkStyles(text))]);
if (faults.size) {
  console.error(`Not all of ${Object.entries(OLDEST).flat().join(" ")} have these:`);
  console.error([...faults].join("\n"));
  process.exitCode = 1;
}
