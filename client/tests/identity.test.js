import assert from "node:assert/strict";
import { test } from "node:test";
import { atTheTable, World } from "./support/world.js";

const LOST = [{ type: "playerLost", name: "Guest" }];

for (const [allowsCookies, guests] of [
  [false, 0],
  [true, 1],
]) {
  test(`a browser that ${guests ? "drops" : "blocks"} cookies is told so, and makes ${guests} guests`, async () => {
    const world = new World();
    world.allowsCookies = allowsCookies;
    Object.assign(world.server, { signedIn: false, cookieSticks: false });
    const { client } = await world.openTab();
    await world.clock.advance(30_000);
    assert.deepEqual([client.needsCookies, world.server.guestsMade], [true, guests]);
    await assert.rejects(client.send({ type: "ping" }), { reason: "cookies" });
  });
}

test("a player erased elsewhere is told once, in a tab that is in view", async () => {
  const { world, clock, server, tab } = await atTheTable();
  const other = await world.openTab();
  for (const each of [tab, other]) each.setHidden(true);
  server.signOut();
  await clock.advance(2000);
  other.setHidden(false);
  tab.setHidden(false);
  assert.deepEqual([tab.notices, other.notices], [[], LOST]);
});

for (const moves of [["s"], []]) {
  test(`a player erased while away, after ${moves.length} moves, is told only of a real loss`, async () => {
    const { world, clock, server, tab } = await atTheTable();
    tab.play(moves);
    await clock.advance();
    tab.close();
    server.signOut();
    assert.deepEqual((await world.openTab()).notices, moves.length ? LOST : []);
  });
}

test("signing out on purpose is reported in no tab", async () => {
  const { world, clock, server, tab } = await atTheTable();
  const other = await world.openTab();
  server.signOut();
  await clock.advance(100);
  tab.client.forget();
  await clock.advance(2000);
  assert.deepEqual([tab.notices, other.notices, other.client.player.id], [[], [], "second"]);
});

/** Signed out from elsewhere, with two unsent moves and an offline game. */
async function signedOutElsewhere({ inAnOutage }) {
  const { world, clock, server, tab } = await atTheTable();
  const own = { player: server.player, games: server.games };
  if (inAnOutage) world.unplug();
  else world.mute("up");
  await clock.advance(1000);
  tab.play(["s", "s"]);
  (await tab.client.dealOffline({ draw: 3 })).move("s");
  server.signOut();
  world.plugIn();
  await clock.advance(10_000);
  assert.deepEqual([tab.notices, tab.game], [LOST, null]);
  const signIn = async (who) => {
    Object.assign(server, who);
    tab.client.forget(0, tab.client.player.id);
    await clock.advance(1000);
  };
  return { clock, server, tab, own, signIn };
}

const ANOTHER = { player: { id: "third", name: "Another" }, games: [] };

for (const inAnOutage of [true, false]) {
  test(`play counts after a sign-out elsewhere on a link that is ${inAnOutage ? "down" : "stalled"}`, async () => {
    const { clock, server, tab, own, signIn } = await signedOutElsewhere({ inAnOutage });
    await signIn(ANOTHER);
    await signIn(own);
    assert.deepEqual([tab.game.view.kind, tab.game.view.moves], ["offline", 1]);
    await tab.client.backOnline();
    await clock.advance(1000);
    tab.assertSaved(2);
    assert.deepEqual(server.uploads[0].player, "first");
  });
}

test("an erasure whose reply came after the page had become a guest leaves nothing", async () => {
  const { tab } = await signedOutElsewhere({ inAnOutage: true });
  tab.client.forget(0, "first");
  assert.doesNotMatch(JSON.stringify(localStorage), /first/);
});

test("play that was set aside is deleted after a week", async (t) => {
  const { signIn } = await signedOutElsewhere({ inAnOutage: true });
  const later = Date.now() + 8 * 24 * 3_600_000;
  t.mock.method(Date, "now", () => later);
  await signIn(ANOTHER);
  assert.doesNotMatch(JSON.stringify(localStorage), /first/);
});
