import { api } from "../../net/api.js";
import { formatDate } from "../../shell/format.js";
import { audience } from "../boards/audience.js";

/** @import { Calendar, Draw } from "../../generated/wire" */

/** @param {string} [month] this one by default */
export const fetchCalendar = (month) => api("GET", "/daily", { month });

/** A day's deal, or undefined if nobody asked for it. @param {Calendar} calendar @param {Draw} draw @param {string} day */
export const dealOf = (calendar, draw, day) =>
  calendar[`draw${draw}`].days.find((deal) => deal.day === day);

/** @param {string} day @param {Draw} draw @returns {import("../boards/board.js").FetchBoard} */
export const dailyBoard = (day, draw) => (page) =>
  api("GET", "/daily/{day}/leaderboard/{draw}", { day, draw, ...audience(), ...page });

/** "Tuesday 17 March" @param {string} day */
export const dayName = (day) => formatDate(day, { weekday: "long", day: "numeric", month: "long" });
