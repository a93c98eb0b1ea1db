import assert from "node:assert/strict";
import { test } from "node:test";
import { WIN } from "./support/rules.js";
import { atTheTable, tableOf } from "./support/world.js";

test("an offline game stands beside the server's, and is uploaded when left", async () => {
  const { world, clock, server, tab } = await atTheTable();
  const { client } = tab;
  tab.play(["AS"]);
  await clock.advance();
  const waiting = tab.game.view;
  world.unplug();
  await clock.advance(1000);
  await assert.rejects(client.deal({ draw: 1 }), { code: "offline" });
  for (const [seed, code, reason] of [
    ["Oíche", "needs_server", "seed"],
    ["a/b", "bad_request", "seed_character"],
  ]) {
    await assert.rejects(client.dealOffline({ draw: 1, seed }), { code, reason });
  }

  await client.dealOffline({ draw: 1 }); // never touched, so never counted
  await client.dealOffline({ draw: 1 });
  tab.play(["s"]);
  tab.game.undo();
  const { kind, seed, moves, undos } = tab.game.view;
  assert.deepEqual([kind, seed, moves, undos], ["offline", null, 0, 1]);
  assert.equal(client.waiting.view.id, waiting.id);
  await client.backOnline();
  assert.deepEqual(
    client.uploads.map(({ status }) => status),
    ["abandoned"],
  );
  world.plugIn();
  await clock.advance(8000);
  assert.deepEqual([client.uploads, server.uploads.map(({ undos }) => undos)], [[], [1]]);
  assert.deepEqual(tableOf(tab.game.view), tableOf(waiting));
});

test("the offline clock counts play alone, and outlasts a reload", async () => {
  const { clock, tab } = await atTheTable();
  const game = await tab.client.dealOffline({ draw: 3, seed: "1" });
  for (const [step, seconds] of [
    [() => {}, 100],
    [() => game.move("s"), 1],
    [() => game.pause(), 100],
    [() => game.move("s"), 2],
    [() => tab.client.show(null), 100],
    [() => tab.client.show(game), 4],
    [() => game.pause(), 100],
  ]) {
    step();
    await clock.advance(seconds * 1000);
  }
  const { elapsed_ms, paused, moves } = (await tab.reload()).game.view;
  assert.deepEqual([elapsed_ms, paused, moves], [7000, true, 2]);
});

test("an upload that fails is tried again after 15 s", async () => {
  const { clock, server, tab } = await atTheTable();
  server.refuse = ({ moves }) => moves && server.uploads.length === 1 && { code: "unavailable" };
  await tab.client.dealOffline({ draw: 3, seed: "1" });
  await clock.advance(5000);
  tab.play(WIN);
  await clock.advance(15_000);
  assert.deepEqual(
    [tab.client.uploads, server.uploads.map(({ moves }) => moves.length)],
    [[], [WIN.length, WIN.length]],
  );
});

test("a move that the browser cannot store is not made", async () => {
  const { world, tab } = await atTheTable();
  await tab.client.dealOffline({ draw: 3, seed: "1" });
  world.storageRefuses = () => true;
  tab.play(["AS"]);
  assert.equal(tab.changes.at(-1).refusal.reason, "storage");
  world.storageRefuses = () => false;
  const { moves, foundations } = tab.play(["s"]);
  assert.deepEqual([moves, foundations.S], [1, 0]);
});

test("a game whose end cannot be stored is not uploaded, and can still be won", async () => {
  const { world, clock, server, tab } = await atTheTable();
  await tab.client.dealOffline({ draw: 3, seed: "1" });
  tab.play(WIN.slice(0, 1));
  world.storageRefuses = (key) => key.endsWith(".offline");
  tab.game.resign();
  assert.deepEqual([tab.game.view.status, tab.client.uploads], ["playing", []]);
  world.storageRefuses = () => false;
  assert.equal(tab.play(WIN.slice(1)).status, "won");
  await clock.advance();
  assert.deepEqual(
    server.uploads.map(({ moves }) => moves.length),
    [WIN.length],
  );
});

test("forgetting the player clears offline games and uploads none", async () => {
  const { world, clock, server, tab } = await atTheTable();
  world.unplug();
  for (const draw of [1, 3]) (await tab.client.dealOffline({ draw })).move("s");
  tab.client.forget(0, tab.client.player.id);
  await clock.advance(1000);
  assert.deepEqual([tab.game, tab.client.uploads, Object.keys(localStorage)], [null, [], []]);
  world.plugIn();
  await clock.advance(30_000);
  assert.deepEqual([tab.client.connection, server.uploads], ["online", []]);
});

test("house rules hold offline, outlast a reload, and go with the upload", async () => {
  const { clock, server, tab } = await atTheTable();
  await tab.client.dealOffline({ draw: 3, seed: "1", variant: "vegas" });
  tab.play(["AS"]);
  const again = await tab.reload();
  again.play(Array(26).fill("s"));
  again.game.move("s");
  const { moves, recycles_left, score, unranked_because } = again.game.view;
  assert.deepEqual([moves, recycles_left, score, unranked_because], [27, 0, -47, "variant"]);
  assert.equal(again.changes.at(-1).refusal.reason, "no_passes_left");
  again.game.resign();
  await clock.advance(1000);
  assert.deepEqual(
    server.uploads.map(({ variant, moves }) => [variant, moves.length]),
    [["vegas", 27]],
  );
});
