import assert from "node:assert/strict";
import { test } from "node:test";
import { startingValues, valuesAfter } from "../../foundry-module/scripts/ui/starting-values.js";

const fields = ["weapon", "ready"].map((name) => ({ name, fact: name }));
const modelOf = (combatants) => ({ catalogue: { commands: { declare: { fields } }, facts: {} }, view: { combatants } });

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
