import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, sortKeyOf } from "../../foundry-module/scripts/foundry/sync/order.js";

const row = (id, initiative, rank = 0) => ({ id, initiative, rank });
const sorted = (first, ...rows) => rows.sort((a, b) => compare(a, b, first)).map(({ id }) => id);

test("the rules say which end of the order acts first", () => {
  const rows = [row("three", 3), row("minus", -1), row("zero", 0)];
  assert.deepEqual(sorted("low", ...rows), ["minus", "zero", "three"]);
  assert.deepEqual(sorted("high", ...rows), ["three", "zero", "minus"]);
});

test("those who have not rolled come last, in their earlier order", () => {
  for (const first of ["low", "high"]) {
    assert.deepEqual(sorted(first, row("a", null, 2), row("b", null, 1), row("c", 0, 3)), ["c", "b", "a"]);
  }
});

test("the service's rank breaks a tie, and then the id does", () => {
  for (const first of ["low", "high"]) {
    assert.deepEqual(sorted(first, row("c", 4, 1), row("b", 4, 1), row("z", 4, 0)), ["z", "b", "c"]);
  }
});

test("a number typed during an outage outweighs an old rank", () => {
  assert.deepEqual(sorted("low", row("a", 9, 0), row("b", 2, 1)), ["b", "a"]);
});

test("a rank that is missing or is no number counts as 0", () => {
  assert.deepEqual(sortKeyOf({ id: "a" }), row("a", null, 0));
  assert.deepEqual(sortKeyOf({ id: "a", initiative: 0, flags: { roundcaller: { rank: "x" } } }), row("a", 0, 0));
});
