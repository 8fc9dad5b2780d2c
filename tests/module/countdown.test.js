import assert from "node:assert/strict";
import { test } from "node:test";
import { nextCountdown, resumed, secondsLeft } from "../../foundry-module/scripts/foundry/sync/countdown.js";

const VIEW = {
  phase: "declare",
  throwing: [],
  round: 2,
  waiting: ["thief"],
  combatants: { thief: { owners: ["first"] }, orc: {} },
};
const at = (now, paused = false) => ({ seconds: 30, paused, now });

test("it starts with the whole time when a player is asked to declare", () => {
  const countdown = nextCountdown(VIEW, null, at(1000));
  assert.equal(countdown.endsAt, 31_000);
  assert.equal(secondsLeft(countdown, 1000), 30);
});

test("it does not run without a limit, outside declarations, while held, or for the referee alone", () => {
  assert.equal(nextCountdown(VIEW, null, { ...at(0), seconds: 0 }), null);
  for (const change of [{ phase: "act" }, { held: true }, { waiting: ["orc"] }, { waiting: [] }]) {
    assert.equal(nextCountdown({ ...VIEW, ...change }, nextCountdown(VIEW, null, at(0)), at(0)), null);
  }
});

test("it keeps its end within a round, and starts again in the next", () => {
  const started = nextCountdown(VIEW, null, at(0));
  assert.equal(nextCountdown(VIEW, started, at(10_000)).endsAt, 30_000);
  assert.equal(nextCountdown({ ...VIEW, round: 3 }, started, at(10_000)).endsAt, 40_000);
});

test("a pause stops it, and it goes on with the time that was left", () => {
  const paused = nextCountdown(VIEW, nextCountdown(VIEW, null, at(0)), at(10_000, true));
  assert.equal(secondsLeft(paused, 99_000), 20);
  assert.equal(nextCountdown(VIEW, paused, at(100_000)).endsAt, 120_000);
});

test("the seconds shown are rounded up, and stop at 0", () => {
  const countdown = nextCountdown(VIEW, null, at(0));
  assert.equal(secondsLeft(countdown, 29_999), 1);
  assert.equal(secondsLeft(countdown, 45_000), 0);
  assert.equal(secondsLeft(null, 0), null);
});

test("the players' own dice get the whole time again", () => {
  const throwing = { ...VIEW, waiting: [], throwing: ["thief"] };
  assert.equal(nextCountdown(throwing, nextCountdown(VIEW, null, at(0)), at(25_000)).endsAt, 55_000);
});

test("it is not resumed once it has run out, or once the server's clock has started again", () => {
  const countdown = nextCountdown(VIEW, null, at(14_400_000));
  assert.equal(resumed(countdown, 14_410_000), countdown);
  assert.equal(resumed(countdown, 14_430_000), null);
  assert.equal(resumed(countdown, 5000), null);
  assert.equal(secondsLeft(countdown, 5000), 30);
});
