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
