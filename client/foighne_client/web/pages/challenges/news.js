// What challenges mean for the home table: its game may be an attempt at one, or a friend may have
// finished one of the player's.

import { load, save } from "../../games/storage.js";
import { api } from "../../net/api.js";
import { NEWS_TOLD } from "../../play/challenge.js";
import { navigate } from "../../shell/router.js";
import { t } from "../../shell/text.js";
import { nameOf } from "./results.js";

/** @import { ChallengeAttempt } from "../../generated/wire" */

/** Those that closed since the last that the player was shown, newest first. @param {ChallengeAttempt[]} attempts */
function untold(attempts) {
  const told = load(NEWS_TOLD) ?? "";
  return attempts
    .filter(({ mine, closed_at }) => !mine && closed_at && closed_at > told)
    .sort((a, b) => `${b.closed_at}`.localeCompare(`${a.closed_at}`));
}

/** @param {ChallengeAttempt[]} attempts those now on show */
export function noteTold(attempts) {
  const [latest] = untold(attempts);
  if (latest) save(NEWS_TOLD, latest.closed_at);
}

/** @param {import("../../play/screen.js").Screen} screen */
export async function showChallengeNews(screen) {
  const { attempts } = await api("GET", "/me/challenges");
  if (screen.signal.aborted) return;
  const { id } = screen.game.view;
  const open = attempts.find(({ mine, taker, outcome }) => mine && !outcome && taker.game === id);
  // An attempt is played beside its recording. At /deal/… the player is on their way to another game.
  if (open && location.pathname === "/" && !document.querySelector("dialog[open]"))
    return navigate(`/challenge/${open.sender.game}?game=${id}`, { replace: true });
  const news = untold(attempts);
  if (!news.length) return;
  noteTold(attempts);
  const [{ taker, sender }] = news;
  // Statistics lists the attempts at several challenges.
  const isOne = news.every((attempt) => attempt.sender.game === sender.game);
  const run = () => navigate(isOne ? `/challenge/${sender.game}` : "/stats");
  screen.say(t("challenge.news", { name: nameOf(taker) }), [{ label: t("game.result"), run }]);
}
