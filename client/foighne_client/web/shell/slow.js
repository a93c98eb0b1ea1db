/** Work that takes longer than this gets a sign, so that the press does not seem lost. */
const SLOW_MS = 1500;

/**
 * Waits for `work`. If that is slow, `sign` is called with true, and with false once it is over.
 * @template Result
 * @param {Promise<Result>} work
 * @param {(slow: boolean) => unknown} sign
 */
export async function whileSlow(work, sign, afterMs = SLOW_MS) {
  let shown = false;
  const timer = setTimeout(() => {
    shown = true;
    sign(true);
  }, afterMs);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (shown) sign(false);
  }
}
