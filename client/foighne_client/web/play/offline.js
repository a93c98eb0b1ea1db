// Signs about the link: that it is away, the offer of an offline game, and the way back.

import { client } from "../games/client.js";
import { refusalText } from "../shell/refusals.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { mayAbandon } from "./dealing.js";

/** Offline games that their player chose to finish. @type {WeakSet<object>} */
const staying = new WeakSet();

/** @param {import("./screen.js").Screen} screen */
export function showLink(screen) {
  const { game, tray } = screen;
  const away = client.connection === "away";
  const { kind, status } = game.view;
  const playOffline = () =>
    client.dealOffline({ draw: settings.draw }).catch((error) => tray.say(refusalText(error)));
  const goBack = async () => (await mayAbandon([game], t("game.back"))) && client.backOnline();
  const stay = () => {
    staying.add(game);
    showLink(screen);
  };

  const text = t(status === "playing" ? "game.away" : "play.away");
  if (!screen.options.dealer) return tray.sign("link", away && text);
  if (kind !== "offline") {
    tray.sign("link", away && text, [{ label: t("game.playOffline"), run: playOffline }]);
  } else if (client.connection !== "online" || (staying.has(game) && status === "playing")) {
    tray.sign("link", t("game.offline"));
  } else {
    const finish = status === "playing" ? [{ label: t("game.stayOffline"), run: stay }] : [];
    tray.sign("link", t("game.returned"), [{ label: t("game.back"), run: goBack }, ...finish]);
  }

  const refused = client.uploads.find((upload) => upload.refusal);
  tray.sign(
    "upload",
    refused && t("game.notCounted", { why: refusalText(refused.refusal, "game.upload") }),
    [{ label: t("menu.close"), run: () => refused && client.dismissUpload(refused.id) }],
  );
}
