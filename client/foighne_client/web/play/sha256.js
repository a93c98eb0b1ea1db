// SHA-256 (FIPS 180-4), because a page served over plain HTTP has no `crypto.subtle`.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));

/** @param {number} word @param {number} by */
const spin = (word, by) => (word >>> by) | (word << (32 - by));

/** The digest of a text's UTF-8, in hex. @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const data = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  data.setUint32(padded.length - 4, bytes.length * 8);
  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, n) => data.getInt32(block + n * 4));
    for (let n = 16; n < 64; n++) {
      const [x, y] = [words[n - 15], words[n - 2]];
      const mixed =
        (spin(x, 7) ^ spin(x, 18) ^ (x >>> 3)) + (spin(y, 17) ^ spin(y, 19) ^ (y >>> 10));
      words[n] = (words[n - 16] + words[n - 7] + mixed) | 0;
    }
    const worked = words.reduce(([a, b, c, d, e, f, g, h], word, n) => {
      const one =
        h + (spin(e, 6) ^ spin(e, 11) ^ spin(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[n] + word;
      const two = (spin(a, 2) ^ spin(a, 13) ^ spin(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
    }, state);
    state = state.map((word, n) => (word + worked[n]) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
