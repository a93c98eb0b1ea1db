/** "4:07" or "1:04:07"; a dash for a time that does not exist yet. @param {number | null} ms */
export function formatDuration(ms) {
  if (ms === null) return "–";
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (/** @type {number} */ part) => `${part % 60}`.padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(seconds)}`;
}
