import assert from "node:assert/strict";
import { test } from "node:test";
import { changedBatches } from "../../foundry-module/scripts/foundry/sync/send-roster.js";

test("only the fields that changed are sent", () => {
  const sent = new Map(["a", "b"].map((id) => [id, { name: '"Orc"', hidden: "false" }]));
  const roster = [
    { id: "a", name: "Orc", hidden: true },
    { id: "b", name: "Orc", hidden: false },
  ];
  assert.deepEqual(changedBatches(roster, sent), [[{ id: "a", hidden: true }]]);
});

test("a large roster is split so that each batch fits in a frame of 1 MiB", () => {
  const roster = Array.from({ length: 10 }, (_, index) => ({ id: `${index}`, sheet: "剣".repeat(100_000) }));
  const batches = changedBatches(roster, new Map());
  assert.deepEqual(batches.flat(), roster);
  for (const batch of batches) assert.ok(Buffer.byteLength(JSON.stringify(batch)) < 2 ** 20);
});

test("a sheet too long for any frame is left out", () => {
  assert.deepEqual(changedBatches([{ id: "a", sheet: "x".repeat(2 ** 20) }], new Map()), [[{ id: "a", sheet: null }]]);
});
