import assert from "node:assert/strict";
import { test } from "node:test";
import { newsAt, outcomeOnEnding } from "../foighne_client/web/pages/duels/standing.js";

const LIMIT = 1_800_000;
const won = { won: true, home: 52, time_ms: 400_000 };
const stopped = { won: false, home: 9, time_ms: 400_000 };

test("ending a duel is judged against the opponent's final cards home", () => {
  const outcomes = [8, 9, 10].map((home) => outcomeOnEnding(home, stopped));
  assert.deepEqual(outcomes, ["lost", "drawn", "won"]);
  assert.equal(outcomeOnEnding(51, won), "lost");
});

test("news waits for the recording's end, and the clock's comes last", () => {
  assert.deepEqual(newsAt(400_000, LIMIT, 20, won), []);
  assert.deepEqual(newsAt(400_001, LIMIT, 20, won), ["beaten"]);
  assert.deepEqual(newsAt(1000, LIMIT, 20, stopped), []);
  assert.deepEqual(newsAt(400_001, LIMIT, 9, stopped), []);
  const late = newsAt(LIMIT - 60_000, LIMIT, 10, stopped);
  assert.deepEqual(late, ["ahead", "fiveMinutes", "oneMinute"]);
});
