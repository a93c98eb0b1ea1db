// Banners about the connection: that it is lost, the offer to play offline, and going back online.

import { client } from "../games/client.js";
import { sharesTime } from "../games/game.js";
import { refusalText } from "../shell/refusals.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { mayAbandon } from "./dealing.js";

/** Offline games that their player chose to finish. @type {WeakSet<object>} */
const staying = new WeakSet();

/**
 * What an outage means for the moves of this game on the server, or false if there is none.
 * @param {import("./screen.js").Screen} screen
 */
function describeOutage({ game: { view, unsaved, delayed, restoring }, options }) {
  const { connection } = client;
  const shared = sharesTime(view) && view.status === "playing";
  // A brief drop needs no sign, unless it stops the table.
  const cutOff = delayed || connection === "away" || (shared && connection !== "online");
  if (!cutOff) return false;
  if (client.needsCookies) return t("play.cookies");
  if (view.status !== "playing") return t("play.away");
  if (restoring) return t("play.restoring");
  const won = Object.values(view.foundations).every((count) => count === 13);
  if (shared) return t(unsaved ? "game.away.sharedUnsaved" : "game.away.shared");
  const clock = options.isChallenge ? "challenge" : view.ranked && "ranked";
  if (!clock) return t(won ? "game.away.won" : "game.away");
  return `${t(won ? "game.away.won" : "game.away.saved")} ${t(`game.away.${clock}`)}`;
}

/** @param {import("./screen.js").Screen} screen */
export function showLink(screen) {
  const { game, messages } = screen;
  const away = client.connection === "away";
  const { kind, status } = game.view;
  const playOffline = () =>
    client.dealOffline({ draw: settings.draw }).catch((error) => messages.say(refusalText(error)));
  const goBack = async () => (await mayAbandon([game], t("game.back"))) && client.backOnline();
  const stay = () => {
    staying.add(game);
    showLink(screen);
  };

  if (kind !== "offline") {
    const offers = away && screen.options.newGame;
    const offer = offers ? [{ label: t("game.playOffline"), run: playOffline }] : [];
    messages.banner("connection", describeOutage(screen), offer);
    if (!screen.options.newGame) return;
  } else if (client.needsCookies) {
    messages.banner("connection", t("play.cookies"));
  } else if (client.connection !== "online" || (staying.has(game) && status === "playing")) {
    messages.banner("connection", t("game.offline"));
  } else {
    const finish = status === "playing" ? [{ label: t("game.stayOffline"), run: stay }] : [];
    messages.banner("connection", t("game.returned"), [
      { label: t("game.back"), run: goBack },
      ...finish,
    ]);
  }

  const refused = client.uploads.find((upload) => upload.refusal);
  messages.banner(
    "upload",
    refused && t("game.notCounted", { why: refusalText(refused.refusal, "game.upload") }),
    [{ label: t("menu.close"), run: () => refused && client.dismissUpload(refused.id) }],
  );
}
