// Does for one start or end what Foundry does: the game system's callback, movement, effects that expire, and regions.

import { waitAtMost } from "./time-limit.js";

/** @import { TurnEvent } from "./turn-record.js" */

/** @typedef {Record<string, ((...args: unknown[]) => unknown) | undefined>} Methods Foundry's protected ones. */

/** Each event's method of the Combat, and its name in a region. */
export const EVENTS = {
  roundStart: { method: "_onStartRound", inRegion: "tokenRoundStart" },
  turnStart: { method: "_onStartTurn", inRegion: "tokenTurnStart" },
  turnEnd: { method: "_onEndTurn", inRegion: "tokenTurnEnd" },
  roundEnd: { method: "_onEndRound", inRegion: "tokenRoundEnd" },
};
/** A callback may wait for a dialog that nobody answers. The next goes ahead after this long. */
const PATIENCE_MS = 5000;

/** The events whose callbacks are running. @type {Set<TurnEvent & { combat: Combat }>} */
const underWay = new Set();

/**
 * Returns whether a call of one of the Combat's callbacks comes from `raise`, and not from Foundry.
 * @param {Combat} combat
 * @param {TurnEvent["type"]} type
 * @param {string} [id]
 */
export function isBeingRaised(combat, type, id) {
  return [...underWay].some((one) => one.combat === combat && one.type === type && one.id === id);
}

/**
 * Raises an event. It never rejects, and a part that fails or hangs does not stop the rest.
 * @param {Combat} combat
 * @param {TurnEvent} event
 */
export async function raise(combat, event) {
  const { type, round, id } = event;
  const combatant = id ? combat.combatants.get(id) : undefined;
  if (!game.combats.has(combat.id ?? "") || (id && !combatant)) return;
  // A system may leave out a skipped turn's effects, and those of the helpless and the hidden must still run.
  const context = combatant
    ? { round, turn: combat.turns.indexOf(combatant), skipped: combatant.isDefeated }
    : { round, skipped: false };
  const args = combatant ? [combatant, context] : [context];
  const attempt = (/** @type {() => unknown} */ part) => runOrGiveUp(() => asTurnOf(combat, event, part));

  const running = { ...event, combat };
  underWay.add(running);
  await attempt(() => methodsOf(combat)[EVENTS[type].method]?.(...args));
  underWay.delete(running);
  if (type === "turnStart" && combatant?.token) {
    await attempt(() => methodsOf(combat)._clearMovementHistoryOnStartTurn?.(...args));
  }
  // Version 13 has no registry.
  const { registry } = /** @type {{ registry?: Methods }} */ (/** @type {unknown} */ (ActiveEffect));
  if (registry) await attempt(() => registry.refresh?.(type, { ...context, combat }));
  for (const one of combatant ? [combatant] : combat.turns) {
    const data = { ...context, token: one.token, combatant: one, combat };
    for (const region of one.token?.regions ?? []) {
      runOrGiveUp(() => methodsOf(region)._triggerEvent?.(EVENTS[type].inRegion, data));
    }
  }
}

/** @param {unknown} document */
function methodsOf(document) {
  return /** @type {Methods} */ (document);
}

/** @param {() => unknown} job */
function runOrGiveUp(job) {
  return waitAtMost(PATIENCE_MS, (async () => job())());
}

/**
 * Calls a function while the combat says that this is whose turn has started, or has just ended. Effects expire by
 * that, and the pointer rests on only one of a side. It is put back before anything else can run.
 * @param {Combat} combat
 * @param {TurnEvent} event
 * @param {() => unknown} job
 */
function asTurnOf(combat, { type, round, id }, job) {
  const combatant = combat.combatants.get(id ?? "");
  if (!combatant) return job();
  const previous = { round, turn: combat.turns.indexOf(combatant), combatantId: id, tokenId: combatant.tokenId };
  const [key, value] = type === "turnStart" ? ["combatant", combatant] : ["previous", previous];
  const own = Object.getOwnPropertyDescriptor(combat, key);
  Reflect.defineProperty(combat, key, { value, configurable: true, writable: true });
  try {
    return job();
  } finally {
    if (own) Reflect.defineProperty(combat, key, own);
    else Reflect.deleteProperty(combat, key);
  }
}
