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

/** Signed out from elsewhere in an outage, with two unsent moves and an offline game left. */
async function signedOutInAnOutage() {
  const { world, clock, server, tab } = await atTheTable();
  const own = { player: server.player, games: server.games };
  server.refuse = ({ player }) =>
    player && player !== server.player.id && { code: "forbidden", reason: "other_player" };
  world.unplug();
  await clock.advance(1000);
  tab.play(["s", "s"]);
  (await tab.client.dealOffline({ draw: 3 })).move("s");
  await tab.client.backOnline();
  server.signOut();
  world.plugIn();
  await clock.advance(10_000);
  assert.deepEqual(tab.notices, LOST);
  const signIn = async (who) => {
    Object.assign(server, who);
    tab.client.forget(0, who.player.id);
    await clock.advance(1000);
  };
  return { clock, server, tab, own, signIn };
}

test("play from before a sign-out elsewhere counts when its player signs in again", async () => {
  const { clock, server, tab, own, signIn } = await signedOutInAnOutage();
  // The guest in between signs out first, as by "Switch player".
  tab.client.forget();
  await clock.advance(1000);
  server.uploads = [];
  await signIn(own);
  tab.assertSaved(2);
  assert.deepEqual([server.uploads.map(({ moves }) => moves), tab.client.uploads], [[["s"]], []]);
});

test("such play is cleared when another player signs in", async () => {
  const { signIn } = await signedOutInAnOutage();
  await signIn({ player: { id: "third", name: "Another" }, games: [] });
  assert.doesNotMatch(JSON.stringify(localStorage), /first/);
});
