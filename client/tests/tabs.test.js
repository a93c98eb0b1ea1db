import assert from "node:assert/strict";
import { test } from "node:test";
import { load, save, storedNames } from "../foighne_client/web/games/storage.js";
import { WIN } from "./support/rules.js";
import { atTheTable } from "./support/world.js";

const unsent = () => storedNames().filter((name) => name.startsWith("unsent."));

test("a tab sends the moves that a closed tab could not", async () => {
  const { world, clock, tab } = await atTheTable();
  const other = await world.openTab();
  world.unplug();
  tab.play(WIN.slice(0, 3));
  tab.close();
  world.plugIn();
  await clock.advance(1000);
  other.assertSaved(3);
  assert.deepEqual(unsent(), []);
});

test("unsent moves of a daily are sent from any page", async () => {
  const { world, clock, server, tab } = await atTheTable();
  const dealt = tab.client.deal({ draw: 3, kind: "daily" });
  await clock.advance();
  world.unplug();
  (await dealt).move("s");
  tab.close();
  world.plugIn();
  await world.openTab();
  assert.deepEqual([server.games.map(({ moves }) => moves), unsent()], [[0, 1], []]);
});

test("late news of a sign-out spares the next player's games", async () => {
  const { clock, server, tab } = await atTheTable();
  save("heard", { player: { id: "next" }, open: [] });
  save("clock", { game: "theirs", ms: 1 });
  server.signOut();
  await clock.advance(1000);
  assert.deepEqual(
    [tab.client.player.id, tab.game, load("clock").game],
    ["second", null, "theirs"],
  );
});
