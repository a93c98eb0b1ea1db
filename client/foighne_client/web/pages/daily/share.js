// A line to share. It tells how the player did, and nothing of the cards.

import { fill, h } from "../../shell/dom.js";
import { formatDate, formatDuration } from "../../shell/format.js";
import { copyField, publicUrl } from "../../shell/share.js";
import { t } from "../../shell/text.js";

/** @param {{day: string, draw: number, time_ms: number | null, moves: number, streak: number, repeat?: boolean}} win */
export function shareLine({ day, draw, time_ms, moves, streak, repeat }) {
  const element = h("div", { class: "daily-share" });
  const result = t(repeat ? "daily.share.repeat" : "daily.share.won", {
    date: formatDate(day),
    draw: t(`shell.draw${draw}`),
    time: formatDuration(time_ms),
    moves: t("format.moves", { count: moves }),
  });
  publicUrl("/daily").then((url) => {
    const text = [result, streak > 1 && t("daily.share.streak", { count: streak }), url]
      .filter(Boolean)
      .join(" ");
    // `navigator.share` rejects when the player closes the share sheet, which is not an error.
    const onclick = () => navigator.share({ text }).catch(() => {});
    const send = "share" in navigator && h("button", { onclick }, t("daily.share.send"));
    fill(element, copyField(t("daily.share"), text), send);
  });
  return element;
}
