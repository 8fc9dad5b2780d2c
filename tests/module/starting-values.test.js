import assert from "node:assert/strict";
import { test } from "node:test";
import { startingValues, valuesAfter } from "../../foundry-module/scripts/ui/forms/starting-values.js";

const fields = [
  { name: "weapon", fact: "weapon" },
  { name: "ready", fact: "ready", cleared_by: "weapon" },
];
const target = { name: "target", type: "combatant" };
const commands = { declare: { fields }, cast: { fields: [] }, aim: { fields: [target] } };
const modelOf = (combatants, env = {}) => ({ catalogue: { commands, facts: {} }, view: { combatants }, env });

test("a group's form starts only from what its members share", () => {
  const model = modelOf({
    archer: { facts: { weapon: "missile", ready: true } },
    guard: { facts: { weapon: "staff", ready: true } },
  });
  assert.deepEqual(startingValues(model, { command: "declare", ids: ["archer", "guard"] }), {
    weapon: null,
    ready: true,
  });
});

test("picking another spell leaves nothing of the last one's", () => {
  const starts_from = { "cast.item.fire": { damage: "5d6" }, "cast.item.sleep": { condition: "asleep" } };
  const after = (item) =>
    valuesAfter(modelOf({ mage: { starts_from } }), { command: "cast", ids: ["mage"] }, "item", item);
  assert.deepEqual(after("sleep"), { damage: undefined, condition: "asleep" });
  assert.deepEqual(after("knock"), { damage: undefined, condition: undefined });
});

test("a weapon that is picked again is as ready as it was", () => {
  const readiness = (ann, ...kinds) =>
    kinds.map((kind) => valuesAfter(modelOf({ ann }), { command: "declare", ids: ["ann"] }, "weapon", kind).ready);
  assert.deepEqual(readiness({ facts: { weapon: "missile", ready: true } }, "staff", "missile"), [undefined, true]);
  const starts_from = { "declare.weapon.missile": { ready: true } };
  const changedMind = { facts: { weapon: "staff", ready: false }, starts_from };
  assert.deepEqual(readiness(changedMind, "missile", "thrown", "staff"), [true, undefined, false]);
});

test("a weapon from the sheet leaves its kind and readiness to the service", () => {
  const both = [{ name: "wields", cleared_by: "weapon" }, { ...fields[0], cleared_by: "wields" }, fields[1]];
  const model = modelOf({ ann: { facts: { weapon: "staff", ready: true } } });
  model.catalogue.commands = { declare: { fields: both } };
  const after = (item) => valuesAfter(model, { command: "declare", ids: ["ann"] }, "wields", item);
  assert.deepEqual(after("maul"), { weapon: undefined, ready: null });
  assert.deepEqual(after(""), { weapon: "staff", ready: true });
});

test("an old aim gives way to the token that is targeted now", () => {
  const combatants = { ann: { starts_from: { aim: { target: "stag" } } }, stag: {}, boar: {} };
  const start = (targets, given) =>
    startingValues(modelOf(combatants, { targets }), { command: "aim", ids: ["ann"], given }).target;
  assert.deepEqual([start([]), start(["boar"]), start(["tree"])], ["stag", undefined, "stag"]);
  assert.equal(start(["boar"], { target: "stag" }), "stag");
});
