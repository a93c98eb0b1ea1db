import assert from "node:assert/strict";
import { test } from "node:test";
import { outcomeOf } from "../foighne_client/web/pages/daily/outcome.js";

const [lost, won, again] = [
  { game: "first", status: "abandoned" },
  { game: "first", status: "won" },
  { game: "second", status: "won" },
];

test("a day is won only by a win that counts for the streak, at any attempt", () => {
  for (const [deal, mark, attempt] of [
    [undefined, "dealt", null],
    [{ mine: lost, streak_win: null }, "played", lost],
    [{ mine: won, streak_win: won }, "won", won],
    [{ mine: lost, streak_win: again }, "wonAgain", again],
    // Won after midnight, or voided.
    [{ mine: won, streak_win: null }, "played", won],
  ]) {
    assert.deepEqual(outcomeOf(deal), { mark, attempt, won: mark.startsWith("won") });
  }
});
