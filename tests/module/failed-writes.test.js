import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { applyEffects } from "../../foundry-module/scripts/foundry/sync/effects.js";
import { saveRolledHitPoints, watchNewTokens } from "../../foundry-module/scripts/foundry/sync/rolled-hit-points.js";
import { markDefeated, writeCombat } from "../../foundry-module/scripts/foundry/sync/write-combat.js";
import { changeHitPoints } from "../../foundry-module/scripts/foundry/sync/write-sheet.js";
import { effect, FIGHT, fakeDocument, fakeWorld, hang, settle } from "./fake-world.js";

mock.method(console, "error", () => {});
const refuse = async () => undefined;

/** Returns the arguments of the acknowledgement, if one is sent. */
async function apply({ state, sent }, ...effects) {
  state.fights.set(FIGHT, { view: { effects } });
  applyEffects(state, FIGHT);
  await settle();
  return sent.find(({ type }) => type === "acknowledge")?.args;
}

test("the referee is told of a Defeated mark that is refused", async () => {
  const world = fakeWorld();
  world.combatant.update = refuse;
  assert.deepEqual((await apply(world, effect("fall", "defeated"))).skipped, ["fall"]);
  assert.match(world.notices.join(), /make it by hand: the fall effect$/);
});

test("a wound that the sheet already has is not reported as refused along with a later one", async () => {
  const world = fakeWorld();
  const wounds = [effect("first", "damage", { amount: 5 }), effect("second", "damage", { amount: 3 })];
  await changeHitPoints(world.state, wounds.slice(0, 1), FIGHT, world.orc);
  world.orc.update = refuse;
  assert.deepEqual((await apply(world, ...wounds)).skipped, ["second"]);
  assert.match(world.notices.join(), /^[^,]+, so make it by hand: the second effect$/);
});

test("a tab that is out of sight acknowledges a wound with no idle time", async () => {
  const world = fakeWorld();
  document.hidden = true;
  window.requestIdleCallback = () => 1;
  assert.deepEqual((await apply(world, effect("blow", "damage", { amount: 5 })))?.effects, ["blow"]);
});

test("a wound that is dealt anew gives back the strength that it took only once", async () => {
  const { state, orc } = fakeWorld();
  await changeHitPoints(state, [effect("blow", "damage", { amount: 24, overflow: 4 })], FIGHT, orc);
  assert.deepEqual([orc.system.hp.value, orc.system.strength], [0, 6]);
  const back = effect("back", "damage", { amount: -20, overflow: 4, reverses: "blow" });
  const anew = effect("anew", "damage", { amount: 20, overflow: -2, reverses: "blow" });
  await changeHitPoints(state, [back, anew], FIGHT, orc);
  assert.deepEqual([orc.system.hp.value, orc.system.strength], [0, 8]);
});

/** Returns new tokens whose hit points have been rolled in memory. */
function place(...names) {
  watchNewTokens();
  return names.map((name) => {
    const token = { name, actor: fakeDocument("Actor", name, { system: { hp: { value: 1 } } }) };
    token.actor.system.hp.value = 6;
    Hooks.callAll("createToken", token);
    return token;
  });
}

test("one token's rolled hit points do not wait for another's", async () => {
  fakeWorld("swords-wizardry");
  const [slow, quick] = place("Slow", "Quick");
  hang(slow.actor);
  saveRolledHitPoints([slow, quick]);
  await settle();
  assert.equal(quick.actor._source.system.hp.value, 6);
});

test("the referee is told of rolled hit points that are not saved", async () => {
  const { notices } = fakeWorld("swords-wizardry");
  const tokens = place("Refused", "Saved", "Failed");
  tokens[0].actor.update = refuse;
  tokens[2].actor.update = () => Promise.reject(new Error("No"));
  await saveRolledHitPoints(tokens);
  const named = notices.map((text) => text.match(/rolled for (\w+) could not be saved/)[1]);
  assert.deepEqual(named.sort(), ["Failed", "Refused"]);
});

/** Has the service open a round, and returns the combat's state of sync. */
function openRound(state, round) {
  const view = { phase: "declare", round, order: [], active: [], waiting: [], throwing: [], combatants: {} };
  state.fights.set(FIGHT, { view });
  if (!state.sync.encounters.has(FIGHT)) state.sync.encounters.set(FIGHT, { rewrites: 0, marks: new Map() });
  return state.sync.encounters.get(FIGHT);
}

test("a Defeated mark is written even if the tracker's update fails", async () => {
  const { state, combat, combatant } = fakeWorld();
  combat.update = mock.fn(() => Promise.reject(new Error("No")));
  openRound(state, 2);
  await markDefeated(state, FIGHT, combatant, true);
  assert.deepEqual([combat.update.mock.callCount(), combatant.defeated], [1, true]);
});

test("the tracker does not wait for a status to come off a sheet", async () => {
  const { state, combat, orc } = fakeWorld("acks");
  const deletions = [];
  orc.effects = [{ statuses: new Set(["done"]), delete: () => new Promise((end) => deletions.push(end)) }];
  combat.update = async ({ round }) => Object.assign(combat, { round });
  for (const round of [2, 3]) {
    writeCombat(state, FIGHT, openRound(state, round));
    await settle();
  }
  assert.deepEqual([combat.round, deletions.length], [3, 2]);
  for (const end of deletions) end();
});
