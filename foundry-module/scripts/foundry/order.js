/** @typedef {{ id: string, initiative: number | null, rank: number }} Standing */

/**
 * The tracker's order, the same on every client. The unrolled are last, and stay as they last stood.
 * The number comes before the rank, so that numbers rolled or typed during an outage still sort.
 * @param {Standing} a
 * @param {Standing} b
 * @param {"low" | "high"} first
 */
export function compare(a, b, first) {
  const unrolled = Number(a.initiative === null) - Number(b.initiative === null);
  const difference = (a.initiative ?? 0) - (b.initiative ?? 0);
  return unrolled || (first === "low" ? difference : -difference) || a.rank - b.rank || (a.id < b.id ? -1 : 1);
}

/**
 * @param {Combatant} combatant
 * @returns {Standing}
 */
export function standingOf({ id, initiative, flags }) {
  return { id: id ?? "", initiative: initiative ?? null, rank: Number(flags?.roundcaller?.rank) || 0 };
}
