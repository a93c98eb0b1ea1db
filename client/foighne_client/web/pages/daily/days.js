import { api } from "../../net/api.js";
import { formatDate } from "../../shell/format.js";

/** @import { Draw } from "../../games/types" */
/** @import { Calendar } from "./types" */

/** @type {Draw[]} */
export const DRAWS = [1, 3];

/** @param {string} [month] this one by default @returns {Promise<Calendar>} */
export const fetchCalendar = (month) => api("GET", month ? `/daily?month=${month}` : "/daily");

/** Nothing, if nobody asked for the deal that day. @param {Calendar} calendar @param {Draw} draw @param {string} day */
export const dealOf = (calendar, draw, day) =>
  calendar[`draw${draw}`].days.find((deal) => deal.day === day);

/** @param {string} day @param {Draw} draw */
export const boardPath = (day, draw) => `/daily/${day}/leaderboard/${draw}`;

/** "Tuesday 17 March" @param {string} day */
export const dayName = (day) => formatDate(day, { weekday: "long", day: "numeric", month: "long" });
