// Beside the home table: the daily deal, the other ways to play, and who is playing. It is drawn
// with the first deal, so that the cards do not move when the streak arrives.

import { client } from "../games/client.js";
import { fill, h, icon, set } from "../shell/dom.js";
import { PLAYER_ICON, pageLink, WAYS_TO_PLAY } from "../shell/links.js";
import { t } from "../shell/text.js";

export function createShortcuts() {
  const { daily, ...others } = WAYS_TO_PLAY;
  const streak = h("small");
  const today = h(
    "a",
    { class: "today", href: "/daily" },
    icon(daily),
    h("span", {}, t("shell.daily"), " ", streak),
  );
  const name = h("bdi");
  const player = h("a", { class: "who", href: "/account" }, icon(PLAYER_ICON), name);
  const links = Object.entries(others).map(([page, drawing]) => pageLink(page, drawing));

  function showPlayer() {
    const known = client.player?.name;
    player.hidden = !known;
    fill(name, known);
    set(player, { "aria-label": known && t("shell.playingAs", { name: known }) });
  }
  showPlayer();
  const element = h("nav", { class: "shortcuts", "aria-label": t("shell.pages") });
  return {
    element: fill(element, today, links, player),
    streak,
    stop: client.subscribe(showPlayer),
  };
}
