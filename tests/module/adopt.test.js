import assert from "node:assert/strict";
import { test } from "node:test";
import { progressToAdopt } from "../../foundry-module/scripts/foundry/sync/adopt.js";

const VIEW = { phase: "act", active: [], combatants: { thief: {}, orc: {} } };
const ROLLED = { round: 1, marker: "thief", totals: '{"thief":2,"orc":5}' };
const DECLARING = { round: 1, marker: null, totals: "{}" };

/** Returns a combat that the module last wrote as `written`, and whose tracker now shows the rest. */
function combat(written, { round = 1, turn = 0, totals = { thief: 2, orc: 5 }, defeated } = {}) {
  const turns = Object.entries(totals).map(([id, initiative]) => ({ id, initiative, isDefeated: id === defeated }));
  return { started: round > 0, round, turn, turns, combatant: turns[turn], flags: { roundcaller: written } };
}

test("there is nothing to adopt from a tracker that nobody touched, or that has not begun", () => {
  assert.equal(progressToAdopt(combat(ROLLED), VIEW), null);
  assert.equal(progressToAdopt(combat({}, { round: 0 }), VIEW), null);
});

test("a later turn is adopted with the round's totals", () => {
  const expected = { round: 1, active: "orc", totals: { thief: 2, orc: 5 } };
  assert.deepEqual(progressToAdopt(combat(ROLLED, { turn: 1 }), VIEW), expected);
});

test("a new round in which nobody has rolled or acted is still to be rolled", () => {
  assert.deepEqual(progressToAdopt(combat(ROLLED, { round: 2 }), VIEW), { round: 2 });
  assert.deepEqual(progressToAdopt(combat(ROLLED, { round: 2, turn: 1, defeated: "thief" }), VIEW), { round: 2 });
});

test("a new round with new numbers keeps them", () => {
  const totals = { orc: 1, thief: 4 };
  assert.deepEqual(progressToAdopt(combat(ROLLED, { round: 2, totals }), VIEW), { round: 2, active: "orc", totals });
});

test("numbers rolled while declarations were open count only when everyone has one", () => {
  const adopt = (totals) => progressToAdopt(combat(DECLARING, { turn: null, totals }), VIEW);
  assert.equal(adopt({ thief: 3, orc: null }), null);
  assert.deepEqual(adopt({ thief: 3, orc: 6 }), { round: 1, active: "thief", totals: { thief: 3, orc: 6 } });
});

test("totals become whole numbers that the protocol allows, and strangers are left out", () => {
  const { totals } = progressToAdopt(combat(ROLLED, { totals: { thief: 2.6, orc: 5000, stranger: 1 } }), VIEW);
  assert.deepEqual(totals, { thief: 3, orc: 1000 });
});

test("a move within the turn in play is no progress, so that a side's step is not played again", () => {
  assert.equal(progressToAdopt(combat(ROLLED, { turn: 1 }), { ...VIEW, active: ["thief", "orc"] }), null);
});

test("a marker's number between rounds is not a roll", () => {
  const written = { ...DECLARING, totals: '{"orc":20}' };
  assert.equal(progressToAdopt(combat(written, { turn: null, totals: { thief: null, orc: 20 } }), VIEW), null);
});
