// A combatant with no token and a typed number is a marker too, like those of the panel. A flag keeps that number.

import { wholeTotal } from "./order.js";

/**
 * Returns a marker's count, or null for any other combatant.
 * @param {Combatant} combatant
 */
export function countOf(combatant) {
  const { count, rank } = combatant.flags?.roundcaller ?? {};
  // One with no actor may be created with its number, before the module has written to it.
  const number = count === undefined && rank === undefined && !combatant.actorId ? combatant.initiative : count;
  return mayBeMarker(combatant) && typeof number === "number" ? wholeTotal(number) : null;
}

/**
 * Returns the flag to write for a marker that was created with its number.
 * @param {Combatant} combatant
 */
export function countToStore(combatant) {
  const count = countOf(combatant);
  return count === null || combatant.flags?.roundcaller?.count === count ? {} : { count };
}

/**
 * Returns whether a number typed for a combatant is its count. For an actor that has rolled, it is a correction.
 * @param {Combatant} combatant
 */
export function takesCount(combatant) {
  return mayBeMarker(combatant) && (!combatant.actorId || combatant.initiative === null || countOf(combatant) !== null);
}

/** @param {Combatant} combatant */
function mayBeMarker({ tokenId, actor }) {
  return !tokenId && !actor?.hasPlayerOwner;
}
