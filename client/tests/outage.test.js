import assert from "node:assert/strict";
import { test } from "node:test";
import { rules, WIN } from "./support/rules.js";
import { atTheTable, World } from "./support/world.js";

/** A tab five moves into a deal whose every card it knows. */
async function fiveMovesIn(kind = "seeded") {
  const world = new World();
  const game = world.server.deal({ kind, seed: "1" });
  const tab = await world.openTab();
  await world.clock.advance(250);
  tab.play(WIN.slice(0, 5));
  await world.clock.advance();
  return { world, clock: world.clock, server: world.server, tab, game };
}

async function inARace(kind = "race") {
  const world = new World();
  const saved = world.server.deal({ kind });
  const tab = await world.openTab();
  const opening = tab.client.openGame(saved.id);
  await world.clock.advance(250);
  const game = await opening;
  tab.client.show(game);
  const refusals = [];
  game.subscribe(({ refusal }) => refusal && refusals.push(refusal.reason));
  return { world, clock: world.clock, server: world.server, tab, game, saved, refusals };
}

test("the clock runs through an outage, stops at the win, and that time is saved", async () => {
  const { world, clock, tab, game } = await fiveMovesIn();
  world.unplug();
  await clock.advance(117_000);
  assert.equal(tab.game.elapsedMs(), 117_000);
  tab.play(WIN.slice(5));
  await clock.advance(30_000);
  assert.equal(tab.game.elapsedMs(), 117_000);
  world.plugIn();
  await clock.advance(9000);
  assert.deepEqual([game.status, game.elapsed_ms], ["won", 117_000]);
});

test("time spent thinking in an outage is kept, but not time paused or hidden", async () => {
  const { world, clock, server, tab, game } = await fiveMovesIn();
  assert.ok(server.commands.every((command) => !("elapsed_ms" in command)));
  world.unplug();
  await clock.advance(20_000);
  for (const [stop, go] of [
    [tab.game.pause, tab.game.resume],
    [() => tab.setHidden(true), () => tab.setHidden(false)],
  ]) {
    stop();
    await clock.advance(60_000);
    go();
  }
  world.plugIn();
  await clock.advance(10_000);
  const again = await tab.reload();
  const shown = again.game.elapsedMs();
  assert.ok(shown >= 30_000 && shown < 31_000, `${shown}`);
  again.play([WIN[5]]);
  await clock.advance();
  assert.equal(game.elapsed_ms, shown);
});

test("a move with no answer is flagged within 3 s, whatever the cause", async () => {
  for (const cause of [
    ({ world }) => world.mute("up"),
    ({ world }) => world.mute("down"),
    ({ server }) => Object.assign(server, { refuse: () => ({ code: "unavailable" }) }),
  ]) {
    const scene = await atTheTable();
    const { clock, server, tab } = scene;
    cause(scene);
    tab.play(["s"]);
    await clock.advance(1000);
    assert.equal(tab.game.delayed, false);
    tab.changes.length = 0;
    await clock.advance(1900);
    assert.ok(tab.game.delayed && tab.changes.length);
    server.refuse = () => null;
    await clock.advance(6000);
    tab.assertSaved(1);
    assert.equal(tab.game.delayed, false);
  }
});

test("after a reload in an outage, no move is taken until the earlier ones are drawn", async () => {
  const { world, clock, tab } = await fiveMovesIn();
  world.unplug();
  await clock.advance(10_000);
  tab.play(WIN.slice(5, 8));
  tab.close();
  let arrive;
  const loading = new Promise((resolve) => {
    arrive = resolve;
  });
  const again = await world.openTab({ loadRules: () => loading });
  again.play(["s"]);
  assert.deepEqual([again.game.restoring, again.game.unsaved], [true, 3]);
  assert.equal(again.changes.at(-1).refusal.reason, "restoring");
  arrive(rules);
  await clock.advance();
  assert.deepEqual([again.game.restoring, again.game.view.moves], [false, 8]);
  assert.equal(again.game.elapsedMs(), 10_000);
});

for (const kind of ["race", "duel"]) {
  test(`a ${kind} takes no move in an outage, and reconnects within a second`, async () => {
    const { world, clock, game, refusals } = await inARace(kind);
    world.unplug();
    game.move("s");
    assert.deepEqual([game.unsaved, game.view.moves, refusals], [0, 0, ["shared_time"]]);
    await clock.advance(60_000);
    world.plugIn();
    await clock.advance(1000);
    game.move("s");
    await clock.advance();
    assert.equal(game.saved.seq, 1);
  });
}

test("a daily deal takes moves in an outage", async () => {
  const { world, clock, game, saved } = await inARace("daily");
  world.unplug();
  game.move("s");
  world.plugIn();
  await clock.advance(1000);
  assert.equal(saved.seq, 1);
});

for (const reload of [false, true]) {
  test(`a racer is told how many moves came too late${reload ? ", after a reload" : ""}`, async () => {
    const { world, clock, server, tab, game, saved } = await inARace();
    world.mute("down");
    game.move("s");
    await clock.advance();
    world.mute("up", "down");
    game.move("s");
    game.move("s");
    await clock.advance(2500);
    game.move("s");
    server.act(saved, { type: "abandon" });
    const told = reload ? await tab.reload() : tab;
    await clock.advance(10_000);
    assert.deepEqual(told.notices, [{ type: "movesLost", count: 2, sharedTime: true }]);
    assert.ok(!Object.keys(localStorage).some((key) => /unsent|time/.test(key)));
  });
}
