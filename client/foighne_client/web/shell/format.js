// Numbers, dates and spoken times. Both languages write numbers as Ireland does.

import { language, loadText, t } from "./text.js";

export { formatDuration } from "./duration.js";

await loadText("format");

/** @type {Record<string, [long: string, short: string]>} */
const IRISH = {
  Jan: ["Eanáir", "Ean"],
  Feb: ["Feabhra", "Feabh"],
  Mar: ["Márta", "Márta"],
  Apr: ["Aibreán", "Aib"],
  May: ["Bealtaine", "Beal"],
  Jun: ["Meitheamh", "Meith"],
  Jul: ["Iúil", "Iúil"],
  Aug: ["Lúnasa", "Lún"],
  Sep: ["Meán Fómhair", "MFómh"],
  Oct: ["Deireadh Fómhair", "DFómh"],
  Nov: ["Samhain", "Samh"],
  Dec: ["Nollaig", "Noll"],
  Mon: ["Dé Luain", "Luan"],
  Tue: ["Dé Máirt", "Máirt"],
  Wed: ["Dé Céadaoin", "Céad"],
  Thu: ["Déardaoin", "Déar"],
  Fri: ["Dé hAoine", "Aoine"],
  Sat: ["Dé Sathairn", "Sath"],
  Sun: ["Dé Domhnaigh", "Domh"],
};

/** @param {number | null} value */
export function formatNumber(value) {
  return value === null ? "–" : value.toLocaleString("en-IE");
}

/** @param {number | null} share from 0 to 1 */
export function formatPercent(share) {
  return share === null ? "–" : share.toLocaleString("en-IE", { style: "percent" });
}

/** "4 minutes, 7 seconds", for the ear. @param {number} ms */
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

/**
 * @param {Date | number | string} when a moment, or a day of the calendar as "2026-03-17"
 * @param {Intl.DateTimeFormatOptions} [options] by part, so without `dateStyle`
 */
export function formatDate(when, options = { day: "numeric", month: "short", year: "numeric" }) {
  const isDay = typeof when === "string" && /^\d{4}-\d\d(-\d\d)?$/.test(when);
  const timeZone = isDay ? "UTC" : options.timeZone;
  const date = new Date(when);
  const parts = new Intl.DateTimeFormat("en-IE", { ...options, timeZone }).formatToParts(date);
  // Many browsers carry no Irish calendar, so its names are our own.
  return parts
    .map(({ type, value }) => {
      if (language === "en" || (type !== "month" && type !== "weekday") || /\d/.test(value)) {
        return value;
      }
      const english = date.toLocaleDateString("en-US", { [type]: "short", timeZone });
      const [long, short] = IRISH[english];
      return options[type] === "long" ? long : short;
    })
    .join("");
}

/** @param {Date | number | string} when */
export function formatDateTime(when) {
  return `${formatDate(when)}, ${formatDate(when, { hour: "2-digit", minute: "2-digit" })}`;
}
