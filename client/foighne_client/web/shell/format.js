// Numbers, dates and spoken times.

import { language, locale, t } from "./text.js";

export { formatDuration } from "./duration.js";

/** @param {number | null} value */
export function formatNumber(value) {
  return value === null ? "–" : value.toLocaleString(locale());
}

/** @param {number | null} share from 0 to 1 */
export function formatPercent(share) {
  return share === null ? "–" : share.toLocaleString(locale(), { style: "percent" });
}

/** "4 minutes, 7 seconds", for screen readers. @param {number} ms */
export function speakDuration(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return [
    hours && t("format.hours", { count: hours }),
    minutes && t("format.minutes", { count: minutes }),
    (seconds % 60 || !seconds) && t("format.seconds", { count: seconds % 60 }),
  ]
    .filter(Boolean)
    .join(", ");
}

/** @type {Intl.DateTimeFormatOptions} */
export const FULL_DATE = { day: "numeric", month: "short", year: "numeric" };

/**
 * @param {Date | number | string} when a moment, or a day of the calendar as "2026-03-17"
 * @param {Intl.DateTimeFormatOptions} [options] names each part; `dateStyle` is not supported
 */
export function formatDate(when, options = FULL_DATE) {
  const isDay = typeof when === "string" && /^\d{4}-\d\d(-\d\d)?$/.test(when);
  const timeZone = isDay ? "UTC" : options.timeZone;
  const date = new Date(when);
  const format = new Intl.DateTimeFormat(locale(), { ...options, timeZone });
  if (format.resolvedOptions().locale.split("-")[0] === language.split("-")[0]) {
    return format.format(date);
  }
  // The browser has no date formats for this language (many lack Irish) and has fallen back to
  // another. Keep its order of parts, but take the names of months and days from our catalogue.
  return format
    .formatToParts(date)
    .map(({ type, value }) => {
      if ((type !== "month" && type !== "weekday") || /\d/.test(value)) return value;
      const english = date.toLocaleDateString("en-US", { [type]: "short", timeZone });
      return t(`calendar.${options[type] === "long" ? "long" : "short"}.${english}`);
    })
    .join("");
}

/** @param {Date | number | string} when @param {string} [timeZone] the browser's by default */
export function formatDateTime(when, timeZone) {
  const time = formatDate(when, { hour: "2-digit", minute: "2-digit", timeZone });
  return `${formatDate(when, { ...FULL_DATE, timeZone })}, ${time}`;
}
