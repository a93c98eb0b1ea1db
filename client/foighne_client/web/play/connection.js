// Banners about the connection: that it is lost, the offer to play offline, and going back online.

import { client } from "../games/client.js";
import { refusalText } from "../shell/refusals.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { mayAbandon } from "./dealing.js";

/** Offline games that their player chose to finish. @type {WeakSet<object>} */
const staying = new WeakSet();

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

  const text = t(status === "playing" ? "game.away" : "play.away");
  if (!screen.options.newGame) return messages.banner("connection", away && text);
  if (kind !== "offline") {
    messages.banner("connection", away && text, [
      { label: t("game.playOffline"), run: playOffline },
    ]);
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
