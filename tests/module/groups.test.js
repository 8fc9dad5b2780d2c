import assert from "node:assert/strict";
import { test } from "node:test";
import { foldsOf } from "../../foundry-module/scripts/ui/play/folding.js";
import { groupingOf } from "../../foundry-module/scripts/ui/play/grouping.js";
import "./polyfills.js";

const orcs = (...extras) =>
  Object.fromEntries(extras.map((extra, index) => [`o${index + 1}`, { name: `Orc ${index + 1}`, ...extra }]));
const folds = (combatants, order = [], referee = true) =>
  foldsOf({ combatants, order, active: [] }, Object.keys(combatants), referee).map(({ ids }) => ids);
const grouping = (combatants, ...selected) => groupingOf({ view: { combatants }, selected });

test("four of a name fold, and so do two of a group, but never a player's", () => {
  assert.deepEqual(folds(orcs({}, {}, {})), []);
  assert.deepEqual(folds(orcs({}, {}, {}, {})), [["o1", "o2", "o3", "o4"]]);
  assert.deepEqual(folds(orcs({ group: "Left" }, { group: "Left" }, { group: "Right" })), [["o1", "o2"]]);
  assert.deepEqual(folds(orcs(...Array(4).fill({ owners: ["player"] }))), []);
  assert.deepEqual(folds(orcs(...Array(4).fill({ side: "party" })), [], false), []);
});

test("a row that has something of its own to show stays out of the fold", () => {
  const own = [{}, { defeated: true }, { hidden: true }, { marks: ["hiding"] }, { conditions: [{ name: "asleep" }] }];
  const band = orcs(...[{}, ...own, {}].map((extra) => ({ group: "Band", ...extra })));
  assert.deepEqual(folds(band, [{ id: "o7", turn: 1, total: 6 }]), [["o1", "o2"]]);
});

test("a new group never takes the name of another, and leaves out the players", () => {
  const combatants = orcs({ group: "Orc" }, { group: "Orc" }, { group: "Orc" }, { owners: ["player"] });
  assert.deepEqual(grouping(combatants, "o2", "o3", "o4"), [
    { id: "o2", group: "Orc (2)" },
    { id: "o3", group: "Orc (2)" },
  ]);
  assert.deepEqual(grouping(combatants, "o1", "o2", "o3"), []);
  assert.deepEqual(grouping(combatants, "o1", "o4"), []);
});
