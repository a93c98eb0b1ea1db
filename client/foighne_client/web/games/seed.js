import { MAX_SEED_DIGITS, MAX_SEED_LENGTH, MAX_SEED_TYPED } from "../generated/constants.js";
import { Refusal } from "../net/api.js";

// This is `foighne.seeds.tidy_seed` for the text that needs no Unicode tables. A test checks
// that the two agree.

const PLAIN = /^[\t\n\r -~‘’]*$/;
const NUMBER = /^(\d+|\d{1,3}([ ,.])\d{3}(\2\d{3})*)$/;
const REASONS = {
  empty: "A seed cannot be empty.",
  too_long: `A seed has at most ${MAX_SEED_LENGTH} characters.`,
  character: "A seed is a whole number, or letters a-z, digits and hyphens.",
};

/** @param {keyof typeof REASONS} reason */
const badSeed = (reason) =>
  new Refusal({ code: "bad_request", reason: `seed_${reason}`, message: REASONS[reason] });

const needsServer = () =>
  new Refusal({ code: "needs_server", reason: "seed", message: "This deal needs the server." });

/** @param {string} typed */
export function tidySeed(typed) {
  if (!PLAIN.test(typed)) throw needsServer();
  if (typed.length > MAX_SEED_TYPED) throw badSeed("too_long");
  const text = typed
    .replace(/['`‘’]/g, "")
    .toLowerCase()
    .trim()
    .replace(/^#\s*/, "");
  if (text.startsWith("pysol:")) throw needsServer();
  const digits = text.replace(/[ ,.]/g, "");
  if (NUMBER.test(text) && digits.length <= MAX_SEED_DIGITS) return BigInt(digits).toString();
  const seed = text.replace(/\s+/g, "-");
  if (!seed) throw badSeed("empty");
  if (/[^a-z0-9-]/.test(seed)) throw badSeed("character");
  if (seed.length > MAX_SEED_LENGTH) throw badSeed("too_long");
  return seed;
}
