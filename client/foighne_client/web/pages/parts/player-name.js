// A player's name, with the label that every bot carries.

import { h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";

/** @typedef {{name: string, bot?: boolean}} Named */

/** @param {Named} player */
export function playerName({ name, bot }) {
  return [h("bdi", {}, name), bot && [" ", h("span", { class: "tag" }, t("parts.bot"))]];
}

/** The same as plain text, for a sentence or a label. @param {Named} player */
export function labelledName({ name, bot }) {
  return bot ? t("parts.bot.named", { name }) : name;
}

/** A race's host, labelled likewise. @param {import("../../generated/wire").RaceView} race */
export function hostName({ host_name, host_bot }) {
  return host_name && labelledName({ name: host_name, bot: host_bot });
}
