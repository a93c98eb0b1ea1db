import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange, measure, messageArea } from "../foighne_client/web/table/layout.js";

// The cloth's size on phones either way up, tablets and laptops.
const SIZES = [
  [320, 465],
  [360, 535],
  [390, 646],
  [430, 820],
  [421, 320],
  [603, 390],
  [820, 1025],
  [1038, 768],
  [1560, 1080],
];
const RUN = ["KS", "QH", "JC", "TD", "9C", "8D", "7C", "6D", "5S", "4H", "3S", "2D", "AS"];

function* everyTable() {
  for (const [width, height] of SIZES) {
    for (let bits = 0; bits < 8; bits++) {
      const [leftHanded, stockAtFoot, largePrint] = [1, 2, 4].map((bit) => Boolean(bits & bit));
      const choices = { leftHanded, stockAtFoot, largePrint };
      const geometry = measure(width, height, choices);
      yield { width, height, choices, geometry, name: JSON.stringify([width, height, choices]) };
    }
  }
}

/** A position with the longest possible column at `long`, and a card on every other pile. */
function position(long) {
  return {
    stock: 5,
    waste: ["5H", "6S", "7H"],
    foundations: { C: 1, D: 1, H: 1, S: 1 },
    columns: Array.from({ length: 7 }, (_, n) =>
      n === long ? { down: 6, up: RUN } : { down: 0, up: ["9H"] },
    ),
  };
}

test("the longest column shows every index, and no pile touches another or leaves the table", () => {
  for (const { width, height, geometry, name } of everyTable()) {
    const { w, h, design } = geometry;
    for (const long of [0, 6]) {
      const spots = arrange(position(long), geometry, 3, 200);
      for (const spot of spots) {
        assert.ok(spot.x >= 0 && spot.x + w <= width && spot.y >= 0 && spot.y + h <= height, name);
        if (spot.visible) assert.ok(spot.height >= Math.floor(design.index * w), name);
        const near = spots.filter(
          ({ x, y }) => Math.abs(x - spot.x) < w && Math.abs(y - spot.y) < h,
        );
        assert.ok(
          near.every(({ pile }) => pile === spot.pile),
          name,
        );
      }
    }
  }
});

test("a message of two lines covers no card, wherever the longest column is", () => {
  for (const { width, height, geometry, name } of everyTable()) {
    for (let long = 0; long < 7; long++) {
      const { left, right, bottom } = messageArea(position(long), geometry);
      const top = height - bottom - 72;
      const covered = arrange(position(long), geometry, 3, 0).filter(
        ({ x, y }) =>
          x + geometry.w > left + 1 &&
          x < width - right - 1 &&
          y + geometry.h > top &&
          y < height - bottom,
      );
      assert.deepEqual(covered, [], name);
    }
  }
});

test("the stock is at the top left, or else at the foot under the playing hand", () => {
  for (const { width, height, choices, geometry, name } of everyTable()) {
    const { x, y } = geometry.piles.stock;
    const { stockAtFoot, leftHanded } = choices;
    assert.equal(x > width / 2, stockAtFoot ? !leftHanded : leftHanded, name);
    assert.equal(y > height / 2, stockAtFoot, name);
  }
});
