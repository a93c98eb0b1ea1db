import assert from "node:assert/strict";
import { test } from "node:test";
import { readDealLink } from "../foighne_client/web/games/deal-link.js";

test("a pasted link gives its deal, and other text is left as it is", () => {
  for (const [typed, deal] of [
    [" https://cards.test/deal/42?lang=ga&draw=3\n", { seed: "42", draw: 3 }],
    ["cards.test:8000/deal/pysol%3A7/", { seed: "pysol:7" }],
    ["Try this (http://cards.test/deal/red-fox?draw=1).", { seed: "red-fox", draw: 1 }],
    ["http://cards.test/leaderboard?seed=red-fox&draw=3#top", { seed: "red-fox", draw: 3 }],
    ["http://cards.test/deal/100%?draw=2", { seed: "100%" }],
    ["cards.test/deal/7?draw=3&variant=vegas.", { seed: "7", draw: 3, variant: "vegas" }],
    ["red fox", { seed: "red fox" }],
    ["http://cards.test/leaderboard", { seed: "http://cards.test/leaderboard" }],
  ]) {
    assert.deepEqual(readDealLink(typed), deal);
  }
  assert.equal(readDealLink("http://cards.test/replay/a1B2?move=3").game, "a1B2");
});
