import assert from "node:assert/strict";
import { test } from "node:test";
import { watchLateWrites } from "../../foundry-module/scripts/foundry/sync/late-writes.js";
import { withSheet } from "../../foundry-module/scripts/foundry/sync/queue.js";
import { sendRoster } from "../../foundry-module/scripts/foundry/sync/send-roster.js";
import { changeHitPoints, changeSpell, woundsOn } from "../../foundry-module/scripts/foundry/sync/write-sheet.js";
import { effect, FIGHT, fakeDocument, fakeTab, fakeWorld, hang, settle } from "./fake-world.js";

const FIRST = effect("first", "damage", { amount: 5 });
const SECOND = effect("second", "damage", { amount: 3 });

/** The former writer's write of `FIRST` hangs until `land`, and `state` is the tab that has taken over. */
function handOver({ watching = true } = {}) {
  const world = fakeWorld();
  const { state, orc } = world;
  const former = fakeTab().state;
  for (const tab of watching ? [former, state] : [former]) watchLateWrites(tab);
  const land = hang(orc);
  changeHitPoints(former, [FIRST], FIGHT, orc);
  former.isWriter = false;
  const apply = (one) => withSheet(state, orc.uuid, () => changeHitPoints(state, [one], FIGHT, orc));
  const sheet = () => [orc.system.hp.value, ...woundsOn(state, orc).map(({ id }) => id)];
  return { ...world, former, land, apply, sheet };
}

for (const [name, since, expected] of [
  ["a wound", [FIRST, SECOND], [12, "first", "second"]],
  ["a cure", [FIRST, effect("cure", "heal", { amount: 2 })], [17, "first", "cure"]],
  ["an Undo", [FIRST, effect("undo", "heal", { amount: 5, reverses: "first" })], [20, "undo"]],
  ["a wound that was confirmed ahead of it", [SECOND], [17, "second"]],
  ["nothing", [], [15, "first"]],
]) {
  test(`the sheet is right after a late write on top of ${name}`, async () => {
    const { land, apply, sheet, notices } = handOver();
    for (const one of since) await apply(one);
    await land();
    assert.deepEqual([sheet(), notices], [expected, []]);
  });
}

test("a change by hand after the new writer's write is kept too", async () => {
  const { land, apply, sheet, orc } = handOver();
  await apply(FIRST);
  await orc.update({ "system.hp.value": 9 });
  await land();
  assert.deepEqual(sheet(), [9, "first"]);
});

test("a writer that loaded after the sheet's last write puts it back", async () => {
  const { land, apply, sheet, state } = handOver({ watching: false });
  for (const one of [FIRST, SECOND]) await apply(one);
  watchLateWrites(state);
  await land();
  assert.deepEqual(sheet(), [12, "first", "second"]);
});

test("a write that is under way when the late one lands stands", async () => {
  const { land, apply, sheet, orc, notices } = handOver();
  for (const one of [FIRST, SECOND]) await apply(one);
  const landOwn = hang(orc);
  apply(effect("third", "damage", { amount: 1 }));
  await settle();
  await land();
  await landOwn();
  assert.deepEqual([sheet(), notices], [[11, "first", "second", "third"], []]);
});

test("the service hears nothing of the sheet until it is put back", async () => {
  const { land, apply, orc, state, sent } = handOver();
  await apply(SECOND);
  const landRepair = hang(orc);
  await land();
  const sending = sendRoster(state, FIGHT, { sentRoster: new Map() });
  await settle();
  await landRepair();
  await sending;
  assert.equal(sent[0].args.set[0].hit_points, 17);
});

test("the referee is told what the sheet had, if it refuses to be put back", async () => {
  const { land, apply, orc, notices } = handOver();
  for (const one of [FIRST, SECOND]) await apply(one);
  orc.update = async () => undefined;
  await land();
  assert.match(notices.join(), /Orc.+system\.hp\.value was 12\.$/);
});

test("so is a referee whose tab is the writer again when its own write lands", async () => {
  const { land, apply, state, former, notices } = handOver();
  for (const one of [FIRST, SECOND]) await apply(one);
  [state.isWriter, former.isWriter] = [false, true];
  await land();
  assert.match(notices.join(), /Orc.+system\.hp\.value was 12\.$/);
});

test("a late write gives back no spell that was cast since", async () => {
  const { state, orc } = fakeWorld();
  const former = fakeTab().state;
  const sleep = Object.assign(fakeDocument("Item", "sleep", { system: { left: 3 } }), { parent: orc });
  orc.items.set(sleep.id, sleep);
  for (const tab of [former, state]) tab.catalogue.systems.any.spend = { item_path: "system.left", step: -1 };
  const cast = (tab, id) => changeSpell(tab, effect(id, "spell-cast", { item: sleep.id }), FIGHT, orc);
  watchLateWrites(state);
  const land = hang(sleep);
  cast(former, "first");
  for (const id of ["first", "second"]) await cast(state, id);
  await land();
  assert.equal(sleep.system.left, 1);
});
