/** @typedef {{ id: string, initiative: number | null, rank: number }} SortKey */

/**
 * Orders two rows of the tracker, alike in every tab. Those who have not rolled come last, in their earlier order.
 * Initiative counts before rank, so that numbers rolled or typed during an outage still sort.
 * @param {SortKey} a
 * @param {SortKey} b
 * @param {"low" | "high"} first
 */
export function compare(a, b, first) {
  const unrolled = Number(a.initiative === null) - Number(b.initiative === null);
  const difference = (a.initiative ?? 0) - (b.initiative ?? 0);
  return unrolled || (first === "low" ? difference : -difference) || a.rank - b.rank || (a.id < b.id ? -1 : 1);
}

/**
 * Returns what a combatant is sorted by. Its rank is its position in the order that the service last sent.
 * @param {Combatant} combatant
 * @returns {SortKey}
 */
export function sortKeyOf({ id, initiative, flags }) {
  return { id: id ?? "", initiative: initiative ?? null, rank: Number(flags?.roundcaller?.rank) || 0 };
}
