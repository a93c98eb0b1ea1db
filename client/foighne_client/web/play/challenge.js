// Sending a finished game to a friend as a challenge.

import { load, save } from "../games/storage.js";
import { api } from "../net/api.js";
import { openDialog } from "../shell/dialog.js";
import { h, icon } from "../shell/dom.js";
import { formatDuration } from "../shell/format.js";
import { refusalText } from "../shell/refusals.js";
import { copyField, publicUrl } from "../shell/share.js";
import { t } from "../shell/text.js";

/** @import { Challenge, GameView, Side } from "../generated/wire" */

/**
 * The storage key for the closing time of the latest attempt that the player has been told of.
 * Nothing is stored until this browser first sends or takes a challenge.
 */
export const NEWS_TOLD = "challengeNews";
const SEND_ICON = "M21 3 3 10.5l7.5 3 3 7.5ZM21 3 10.5 13.5";

let sending = false;

/** Has the home table ask the server about this player's challenges from now on. */
export function watchChallenges() {
  if (load(NEWS_TOLD) === null) save(NEWS_TOLD, "");
}

/** An offline game reaches the server later, and is sent from its replay. @param {GameView} view */
export const canChallenge = ({ status, seed, kind, moves }) =>
  status !== "playing" && Boolean(seed) && kind !== "offline" && moves > 0;

/** @param {{id: string}} game @param {import("../shell/dom.js").Attributes} [attributes] */
export function challengeButton({ id }, attributes = {}) {
  const onclick = () => sendChallenge(id);
  return h("button", { onclick, ...attributes }, icon(SEND_ICON), t("challenge.send"));
}

/** The same words as the server puts in a link's preview. @param {Side} side @param {string} [name] */
export function challengeWords({ home, time_ms }, name = "") {
  const state = home !== 52 ? "unwon" : time_ms === null ? "untimed" : "won";
  const values = { name, home: home ?? 0, time: formatDuration(time_ms) };
  return {
    title: t(`challenge.title.${state}`, values),
    told: t(`challenge.told.${state}`, values),
  };
}

/** Opens the device's share sheet or, without one, a dialog with the link. @param {string} game */
export async function sendChallenge(game) {
  if (sending) return;
  sending = true;
  try {
    const [challenge, url] = await Promise.all([
      api("PUT", "/challenges/{game}", { game }),
      publicUrl(`/challenge/${game}`),
    ]);
    watchChallenges();
    const { title } = challengeWords(challenge.sender);
    if (!(await offerShareSheet({ title, text: title, url }))) showLink(game, challenge, url);
  } catch (error) {
    openDialog({ title: t("challenge.send"), body: h("p", {}, refusalText(error, "challenge")) });
  } finally {
    sending = false;
  }
}

/** Whether the sheet opened. Browsers refuse it if the press was too long ago. @param {ShareData} data */
async function offerShareSheet(data) {
  if (!("share" in navigator)) return false;
  return navigator.share(data).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

/** @param {string} game @param {Challenge} challenge @param {string} url */
function showLink(game, { sender }, url) {
  const { title, told } = challengeWords(sender, sender.player?.name ?? t("challenge.someone"));
  const path = `/challenge/${game}`;
  openDialog({
    title: t("challenge.send"),
    body: [
      h("p", { class: "challenge-preview" }, h("b", {}, title), " ", told),
      copyField(t("challenge.link"), url),
      h("p", { class: "soft" }, t("challenge.link.how")),
      location.pathname + location.search !== path &&
        h("p", { class: "links" }, h("a", { href: path }, t("challenge.follow"))),
    ],
  });
}
