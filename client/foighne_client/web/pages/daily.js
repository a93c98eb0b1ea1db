// "/daily": today's deals and the calendar. "/daily?game=ID": one attempt, on the table.

import { client } from "../games/client.js";
import { fill, h } from "../shell/dom.js";
import { refusalText } from "../shell/refusals.js";
import { refresh, setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { overview } from "./daily/overview.js";
import { dailyTable } from "./daily/table.js";
import { leaveOnSignOut } from "./parts/own-game.js";

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { query, signal }) {
  await client.start();
  if (signal.aborted) return;
  setTitle(t("shell.daily"));
  const id = query.get("game");
  if (!id) return void fill(root, overview(signal));
  // The URL names the game, so that a reload after a win does not deal a second attempt.
  const game = await client.openGame(id).catch((error) => {
    const back = h("a", { class: "button", href: "/daily" }, t("daily.back"));
    const why = h("p", { class: "notice" }, refusalText(error, "daily"));
    fill(root, h("h1", {}, t("shell.daily")), why, back);
  });
  if (signal.aborted) return;
  if (!game) return client.onFrame("hello", refresh);
  if (!game.view.day) return void fill(root, overview(signal));
  const screen = dailyTable(game, game.view.day);
  fill(root, screen.element);
  leaveOnSignOut("/daily", signal);
  return screen.destroy;
}
