import assert from "node:assert/strict";
import { test } from "node:test";
import { numberNamesakes } from "../../foundry-module/scripts/foundry/sync/namesakes.js";

/** Numbers each roster in turn, as the service would have it. A capital id is a hidden orc. */
function namesAfter(...rosters) {
  let named = [];
  for (const ids of rosters) {
    const roster = [...ids].map((id) => ({ id: id.toLowerCase(), name: "Orc", hidden: id < "a" }));
    named = numberNamesakes(roster, Object.fromEntries(named.map((one) => [one.id, one])));
  }
  return named.map(({ name }) => name);
}

test("namesakes are numbered, and keep their numbers when others come and go", () => {
  assert.deepEqual(namesAfter("a"), ["Orc"]);
  assert.deepEqual(namesAfter("a", "abc"), ["Orc (1)", "Orc (2)", "Orc (3)"]);
  assert.deepEqual(namesAfter("abc", "c"), ["Orc (3)"]);
  assert.deepEqual(namesAfter("abc", "dbc"), ["Orc (4)", "Orc (2)", "Orc (3)"]);
});

test("the hidden leave no trace in the others' names until they are shown", () => {
  assert.deepEqual(namesAfter("Ab"), ["Orc #1", "Orc"]);
  assert.deepEqual(namesAfter("aBc"), ["Orc (1)", "Orc #1", "Orc (2)"]);
  assert.deepEqual(namesAfter("aBc", "abc"), ["Orc (1)", "Orc (3)", "Orc (2)"]);
});

test("a number that a token already has in its name is not given again", () => {
  const roster = ["Orc", "Orc (1)", "Orc"].map((name, id) => ({ id, name }));
  assert.deepEqual(
    numberNamesakes(roster).map(({ name }) => name),
    ["Orc (2)", "Orc (1)", "Orc (3)"],
  );
});
