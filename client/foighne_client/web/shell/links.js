import { h, icon } from "./dom.js";
import { t } from "./text.js";

/** The ways to play with others. The table, the bar and the top of the menu all list these. */
export const WAYS_TO_PLAY = {
  daily: "M4 6h16v14H4ZM4 10h16M8 3v4M16 3v4M8 14h3v3H8Z",
  duel: "M4 4l13 13M20 4 7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  race: "M5 21V4M5 5c5-3 9 3 14 0v9c-5 3-9-3-14 0",
  leaderboard: "M8 4h8v6a4 4 0 0 1-8 0ZM8 6H4c0 4 2 5 4 5M16 6h4c0 4-2 5-4 5M12 14v6M8 20h8",
};
export const PLAYER_ICON = "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM4 21c1-8 15-8 16 0";

/**
 * A link to one of the main pages, marked if it is the page on show.
 * @param {string} name
 * @param {string} [drawing] its icon
 */
export function pageLink(name, drawing) {
  const href = name === "play" ? "/" : `/${name}`;
  const attributes = { href, "aria-current": href === location.pathname && "page" };
  return h("a", attributes, drawing && icon(drawing), t(`shell.${name}`));
}
