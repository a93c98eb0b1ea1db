import assert from "node:assert/strict";
import { test } from "node:test";
import { faultsOf } from "../foighne_client/web/pages/classes/name-faults.js";

test("repeats are found whatever their case, accents, spaces and apostrophes", () => {
  const names = ["Seán O’Neill", "SEAN O'NEILL", "Seán O’Neill B", "úna  ní shé", "", " "];
  const faults = [null, "twice", null, "member", null, null];
  assert.deepEqual(faultsOf(names, ["Úna Ní Shé"]), faults);
});

test("length is counted in characters, as the server counts it", () => {
  const names = ["🙂".repeat(32), "e\u0301".repeat(32), "x".repeat(33)];
  assert.deepEqual(faultsOf(names, []), [null, null, "long"]);
});
