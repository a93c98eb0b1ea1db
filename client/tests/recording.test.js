import assert from "node:assert/strict";
import { test } from "node:test";
import { createRankedClock, standingAt } from "../foighne_client/web/pages/parts/recording.js";

test("a recording stands at its last point so far, and is over at its last", () => {
  const progress = [
    [0, 1],
    [4000, 2],
    [5000, 1],
    [9000, 1],
  ];
  const at = (ms) => Object.values(standingAt(progress, ms));
  assert.deepEqual([-1, 0, 4000, 8999, 9000].map(at), [
    [0, false],
    [1, false],
    [2, false],
    [1, false],
    [1, true],
  ]);
});

test("ranked time starts at the first move, runs on between views, and stops at the close", () => {
  let now = 0;
  const clock = createRankedClock(() => now);
  const after = (ms, moves, ranked_ms, status = "playing") => {
    now += ms;
    return clock({ status, ranked_ms, moves });
  };
  assert.equal(after(5000, 0, 0), null);
  assert.equal(after(5000, 1, 0), 0);
  assert.equal(after(2000, 0, 0), 2000, "an undo back to the deal does not stop it");
  assert.equal(after(1000, 1, 60_000), 60_000, "the server's figure wins, as after a sleep");
  assert.equal(after(500, 1, 60_000), 60_500);
  assert.equal(after(9000, 1, 61_000, "abandoned"), 61_000);
});
