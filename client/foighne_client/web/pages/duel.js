// "/duel": the player's ratings, and where a duel starts. "/duel?game=ID": one duel, on the table.

import { client } from "../games/client.js";
import { fill, h } from "../shell/dom.js";
import { refusalText } from "../shell/refusals.js";
import { refresh, setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { fetchDuel } from "./duels/duel.js";
import { overview } from "./duels/overview.js";
import { duelTable } from "./duels/table.js";
import { leaveOnSignOut } from "./parts/own-game.js";

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { query, signal }) {
  await client.start();
  if (signal.aborted) return;
  setTitle(t("shell.duel"));
  const id = query.get("game");
  if (!id) return void fill(root, overview(signal));
  const found = await Promise.all([client.openGame(id), fetchDuel(id)]).catch((error) => {
    const why = h("p", { class: "notice" }, refusalText(error, "duel"));
    const back = h("a", { class: "button", href: "/duel" }, t("duel.back"));
    fill(root, h("h1", {}, t("shell.duel")), why, back);
  });
  if (signal.aborted) return;
  if (!found) return client.onFrame("hello", refresh);
  const screen = duelTable(...found);
  fill(root, screen.element);
  leaveOnSignOut("/duel", signal);
  return screen.destroy;
}
