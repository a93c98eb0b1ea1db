import assert from "node:assert/strict";
import { test } from "node:test";
import { atTheTable } from "./support/world.js";

const pings = (server) => server.commands.filter(({ type }) => type === "ping").length;

test("a quiet socket is pinged every 4 s, or every 30 s in a hidden tab", async () => {
  const { world, clock, server, tab } = await atTheTable();
  await clock.advance(12_000);
  assert.equal(pings(server), 3);
  tab.setHidden(true);
  await clock.advance(60_000);
  assert.deepEqual([pings(server), world.attempts.length], [5, 1]);
});

test("a silent socket is replaced within eight seconds, and its moves are saved", async () => {
  const { world, clock, tab } = await atTheTable();
  world.mute("up", "down");
  tab.play(["s", "s", "s"]);
  await clock.advance(6900);
  assert.equal(tab.game.unsaved, 3);
  await clock.advance(1000);
  tab.assertSaved(3);
});

test("one drop is only `connecting`; a failed attempt is `away`", async () => {
  const { world, clock, tab } = await atTheTable();
  const states = new Set();
  tab.client.subscribe(() => states.add(tab.client.connection));
  world.cut();
  await clock.advance(250);
  assert.deepEqual([...states], ["connecting", "online"]);
  world.unplug();
  await clock.advance(500);
  assert.equal(tab.client.connection, "away");
  await assert.rejects(tab.client.send({ type: "ping" }), { code: "offline" });
});

test("attempts back off to 8 s against a server that says hello and hangs up", async (t) => {
  t.mock.method(Math, "random", () => 1);
  const { world, clock } = await atTheTable();
  const start = clock.now;
  while (world.attempts.length < 8) {
    world.cut();
    await clock.advance(250);
  }
  const [, ...times] = world.attempts;
  const waits = times.map((time, index) => time - (times[index - 1] ?? start));
  assert.deepEqual(waits, [250, 500, 1000, 2000, 4000, 8000, 8000]);
});

for (const event of ["online", "visibilitychange"]) {
  test(`the \`${event}\` event reconnects at once`, async () => {
    const { world, clock, tab } = await atTheTable();
    world.unplug();
    await clock.advance(60_000);
    world.plugIn();
    tab.emit(event);
    await clock.advance();
    assert.equal(tab.client.connection, "online");
  });
}

test("a handshake that hangs is given up after 8 s", async (t) => {
  const { world, clock, server, tab } = await atTheTable();
  t.mock.method(server, "connect", () => {}, { times: 1 });
  world.cut();
  await clock.advance(8000);
  assert.deepEqual([tab.client.connection, world.attempts.length], ["connecting", 2]);
  await clock.advance(1000);
  assert.deepEqual([tab.client.connection, world.attempts.length], ["online", 3]);
});

test("a request gives its answer, its refusal, or `offline` if the socket drops", async () => {
  const { world, clock, server, tab } = await atTheTable();
  const outcome = () =>
    tab.client.send({ type: "ping" }).then(
      ({ type }) => type,
      ({ code }) => code,
    );
  server.refuse = () => server.commands.length === 2 && { code: "forbidden" };
  const outcomes = [outcome(), outcome()];
  await clock.advance();
  outcomes.push(outcome());
  world.cut();
  assert.deepEqual(await Promise.all(outcomes), ["pong", "forbidden", "offline"]);
});

test("the server is told when the game leaves the screen and when it is back", async () => {
  const { clock, server, tab } = await atTheTable();
  for (const [step, told] of [
    [() => tab.setHidden(true), ["away"]],
    [() => tab.setHidden(false), ["ping", "open"]],
    [() => tab.client.show(null), ["away"]],
    [() => tab.client.show(tab.game), ["open"]],
    [() => [null, tab.game].map(tab.client.show), []],
  ]) {
    step();
    await clock.advance();
    assert.deepEqual(
      server.commands
        .splice(0)
        .map(({ type }) => type)
        .sort(),
      told.sort(),
    );
  }
});
