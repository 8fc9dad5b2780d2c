import assert from "node:assert/strict";
import { test } from "node:test";
import { byNumber, isAsWritten, rowsFor, sortKeyOf } from "../../foundry-module/scripts/foundry/sync/order.js";

const row = (id, initiative, rank = 0) => ({ id, initiative, rank });
const sorted = (first, ...rows) => rows.sort((a, b) => byNumber(a, b, first)).map(({ id }) => id);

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

test("the ranks count only while every number is as it was written", () => {
  const combat = (...contents) => ({ flags: { roundcaller: { totals: '{"a":3,"b":0}' } }, combatants: { contents } });
  assert.equal(isAsWritten(combat(row("a", 3), row("b", 0), row("newcomer", null))), true);
  assert.equal(isAsWritten(combat(row("a", 3), row("b", null))), false);
  assert.equal(isAsWritten(combat(row("a", 3), row("newcomer", 5))), false);
});

test("rows follow the order whatever the totals, and then come the rest, with a missing or forged rank last", () => {
  const order = ["seat2", "gone", "seat3", "seat1"].map((id, place) => ({ id, total: [18, 9, 2, 11][place] }));
  const forged = sortKeyOf({ id: "forged", flags: { roundcaller: { rank: "x" } } });
  const present = [forged, row("flood", 1, 1), row("dead", 4, 0), row("seat1"), row("seat2"), row("seat3")];
  assert.deepEqual(rowsFor(present, { order, combatants: { flood: { count: 20 } } }), [
    row("seat2", 18, 0),
    row("seat3", 2, 1),
    row("seat1", 11, 2),
    row("dead", null, 3),
    row("flood", 20, 4),
    row("forged", null, 5),
  ]);
});
