// Days of the calendar, as "2026-03-17". They are counted in UTC, where every day has 24 hours.

const DAY_MS = 86_400_000;

/** @param {string} day @param {number} count */
export function addDays(day, count) {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

/** Both ends included. @param {string} from @param {string} to */
export function daysBetween(from, to) {
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  return Array.from({ length }, (_, n) => addDays(from, n));
}

/** @param {string} day */
export function mondayOf(day) {
  return addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
}
