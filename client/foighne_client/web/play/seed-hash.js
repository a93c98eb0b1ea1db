import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** SHA-256 in hex. A page served over plain HTTP has no `crypto.subtle`. @param {string} seed */
export const hashOfSeed = (seed) => bytesToHex(sha256(utf8ToBytes(seed)));
