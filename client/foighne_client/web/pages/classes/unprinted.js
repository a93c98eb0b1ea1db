// The server keeps only hashes of login codes, so the latest cards stay in this tab's memory.
// They then outlast a change of language, or a look at another page.

/** @type {Map<string, import("../../generated/wire").ManagedPlayer>} by the player's id */
export const unprinted = new Map();
