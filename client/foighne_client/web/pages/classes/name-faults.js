// What must be put right in a list of names before players are made from it.

import { MAX_NAME } from "../../generated/constants.js";

/** @typedef {"long" | "member" | "twice"} Fault */

/** Names that would be taken for each other on a board are equal in this form. @param {string} name */
const folded = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{P}\s]/gu, "");

/**
 * Each name's fault, if it has one. A blank has none, and nor has the first of several alike.
 * @param {string[]} names
 * @param {string[]} members the names that the group has already
 * @returns {(Fault | null)[]}
 */
export function faultsOf(names, members) {
  const taken = new Set(members.map(folded));
  const seen = new Set();
  return names.map((name) => {
    const key = folded(name);
    if (!key) return null;
    if (taken.has(key)) return "member";
    if (seen.has(key)) return "twice";
    seen.add(key);
    return [...name.trim().normalize()].length > MAX_NAME ? "long" : null;
  });
}
