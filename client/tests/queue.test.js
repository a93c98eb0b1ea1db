// Whatever the network or the server does, no move is lost and none is made twice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { rules, WIN } from "./support/rules.js";
import { atTheTable } from "./support/world.js";

const refusals = (tab) => tab.changes.flatMap(({ refusal }) => refusal ?? []);

/** A tab whose next move wins. */
async function oneMoveFromWinning() {
  const scene = await atTheTable();
  scene.tab.play(WIN.slice(0, -1));
  await scene.clock.advance();
  return scene;
}

test("moves that were saved, lost, or made with no connection are each saved once", async () => {
  const { world, clock, tab } = await atTheTable();
  for (const [start, fail] of [
    [0, () => world.mute("down")],
    [3, () => world.mute("up", "down")],
    [6, () => world.unplug()],
  ]) {
    fail();
    tab.play(WIN.slice(start, start + 3));
    await clock.advance(1000);
  }
  world.plugIn();
  await clock.advance(8000);
  tab.assertSaved(9);
  assert.deepEqual(refusals(tab), []);
});

test("moves over the rate limit wait as long as the server asks", async () => {
  const { clock, server, tab } = await atTheTable();
  const until = clock.now + 3000;
  const limited = { code: "rate_limited", retry_after_ms: 3000 };
  server.refuse = ({ seq }) => seq >= 5 && clock.now < until && limited;
  tab.play(Array(30).fill("s"));
  await clock.advance(1000);
  tab.play(["s"]);
  await clock.advance(1999);
  const moves = server.commands.filter(({ type }) => type === "move");
  assert.deepEqual([tab.game.unsaved, moves.length], [26, 30]);
  await clock.advance(1);
  tab.assertSaved(31);
  assert.deepEqual(refusals(tab), []);
});

test("a move that the server refuses is rolled back with those after it", async () => {
  const { clock, server, tab } = await atTheTable();
  server.refuse = ({ seq }) => seq === 1 && { code: "limit_reached" };
  assert.equal(tab.play(["AS", "s", "s"]).moves, 3);
  await clock.advance();
  tab.assertSaved(1);
  assert.deepEqual(
    refusals(tab).map(({ code }) => code),
    ["limit_reached"],
  );
});

test("moves that another device has overtaken are rolled back", async () => {
  const { world, clock, server, tab } = await atTheTable();
  world.mute("up", "down");
  assert.equal(tab.play(["s", "s"]).moves, 2);
  server.act(server.casual, { type: "move", move: "AS" });
  world.cut();
  await clock.advance(1000);
  tab.assertSaved(1);
  assert.deepEqual(tab.causes(), ["move", "move", "refused"]);
});

test("a hint that takes a seq just before a move does not lose it", async () => {
  const { clock, server, tab } = await atTheTable();
  tab.play(WIN.slice(0, 3));
  server.act(server.casual, { type: "hint" });
  await clock.advance();
  tab.assertSaved(4);
  assert.deepEqual([tab.game.view.moves, refusals(tab)], [3, []]);
});

test("a view that arrives out of order is ignored", async () => {
  const { clock, server, tab } = await atTheTable();
  const old = { ...server.casual };
  tab.play(["s"]);
  await clock.advance();
  for (const socket of server.sockets) socket.deliver({ type: "state", game: old });
  await clock.advance();
  tab.assertSaved(1);
});

test("an illegal move is refused in the page", async () => {
  const { tab } = await atTheTable();
  assert.deepEqual(["AS", "9S", "2C", "KH"].map(tab.game.targets), [["fS"], ["6"], [], []]);
  tab.play(["9S>1", "nonsense"]);
  assert.deepEqual(
    refusals(tab).map(({ code, reason }) => [code, reason]),
    [
      ["illegal_move", "no_fit"],
      ["bad_request", undefined],
    ],
  );
  assert.equal(tab.game.unsaved, 0);
});

test("faces once seen need no server", async () => {
  const { world, clock, tab } = await atTheTable();
  tab.play(["AS", ..."sssssssss"]);
  await clock.advance();
  world.mute("down");
  assert.deepEqual(tab.play(["s"]).waste, ["5H", "6S", "6D"]);
  tab.game.restart();
  assert.deepEqual(tab.game.view.columns[1], { down: 1, up: ["AS"] });
  tab.game.redo();
  assert.deepEqual(
    [tab.game.view.columns[1], tab.game.view.can_redo],
    [{ down: 0, up: ["4H"] }, true],
  );
  world.cut();
  await clock.advance(1000);
  tab.assertSaved(13);
});

test("input after auto-finish changes nothing", async () => {
  const { clock, tab } = await atTheTable();
  for (const move of WIN) {
    if (tab.play([move]).can_finish) break;
    await clock.advance();
  }
  const { moves } = tab.game.view;
  tab.causes();
  tab.game.finish();
  tab.game.undo();
  tab.game.finish();
  await clock.advance();
  tab.assertSaved(moves + 1);
  assert.deepEqual([tab.game.view.status, tab.game.view.last.type], ["won", "finish"]);
  assert.deepEqual(tab.causes(), ["finish", "refused", "refused"]);
});

test("if the predictor fails, the error is reported and the game goes on", async (t) => {
  const report = t.mock.method(globalThis, "reportError", () => {});
  const broken = (...made) => {
    const object = rules(...made);
    return (method, ...values) =>
      method === "predict" ? assert.fail() : object(method, ...values);
  };
  const { clock, tab } = await atTheTable({ loadRules: async () => broken });
  assert.equal(tab.play(["s", "s"]).moves, 0);
  await clock.advance();
  tab.assertSaved(2);
  assert.equal(report.mock.callCount(), 1);
});

test("unsent moves outlast a reload", async () => {
  const { world, tab } = await atTheTable();
  world.mute("up");
  tab.play(WIN.slice(0, 5));
  const reloaded = await tab.reload();
  reloaded.assertSaved(5);
  assert.deepEqual(refusals(reloaded), []);
});

test("a reload at the winning move still shows the win", async () => {
  const { world, clock, tab } = await oneMoveFromWinning();
  world.mute("down");
  tab.play(WIN.slice(-1));
  await clock.advance();
  const reloaded = await tab.reload();
  reloaded.assertSaved(WIN.length);
  assert.deepEqual([reloaded.game.view.status, reloaded.client.open], ["won", []]);
});

test("New game just after the winning move keeps the win", async () => {
  const { world, clock, server, tab } = await oneMoveFromWinning();
  world.mute("up");
  tab.play(WIN.slice(-1));
  const dealt = tab.client.deal({ draw: 3 });
  world.cut();
  await clock.advance(1000);
  assert.equal(await dealt, tab.game);
  tab.assertSaved(0);
  assert.deepEqual(
    server.games.map(({ status }) => status),
    ["won", "playing"],
  );
});

test("a new game whose answer is lost is dealt once", async () => {
  const { world, clock, server, tab } = await atTheTable();
  world.mute("down");
  const dealt = tab.client.deal({ draw: 1 });
  await clock.advance();
  world.cut();
  await clock.advance(1000);
  assert.equal(await dealt, tab.game);
  assert.deepEqual([server.games.length, tab.game.view.id], [2, server.casual.id]);
});
