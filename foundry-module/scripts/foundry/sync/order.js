// Orders the rows of the tracker, alike in every tab.

/** @typedef {{ id: string, initiative: number | null, rank: number }} SortKey */

/** The rank of a combatant that the module has not yet placed. */
const UNRANKED = Number.MAX_SAFE_INTEGER;
const MAX_TOTAL = 1000;

/**
 * Returns the nearest initiative that the service accepts.
 * @param {number} number
 */
export function wholeTotal(number) {
  return Math.max(-MAX_TOTAL, Math.min(MAX_TOTAL, Math.round(number)));
}

/**
 * Returns whether every initiative is as the module last wrote it. If so, the ranks hold the service's order.
 * @param {Combat} combat
 */
export function isAsWritten({ flags, combatants }) {
  const written = JSON.parse(flags?.roundcaller?.totals ?? "{}");
  return combatants.contents.every(({ id, initiative }) => (written[id ?? ""] ?? null) === (initiative ?? null));
}

/**
 * @param {SortKey} a
 * @param {SortKey} b
 */
export function byRank(a, b) {
  return a.rank - b.rank || (a.id < b.id ? -1 : 1);
}

/**
 * Orders by numbers that were rolled or typed during an outage. Those without one come last, and rank breaks ties.
 * @param {SortKey} a
 * @param {SortKey} b
 * @param {"low" | "high"} first
 */
export function byNumber(a, b, first) {
  const unrolled = Number(a.initiative === null) - Number(b.initiative === null);
  const difference = (a.initiative ?? 0) - (b.initiative ?? 0);
  return unrolled || (first === "low" ? difference : -difference) || byRank(a, b);
}

/**
 * Returns what a combatant is sorted by. Its rank is its row as the module last wrote it.
 * @param {Combatant} combatant
 * @returns {SortKey}
 */
export function sortKeyOf({ id, initiative, flags }) {
  const rank = flags?.roundcaller?.rank;
  return { id: id ?? "", initiative: initiative ?? null, rank: typeof rank === "number" ? rank : UNRANKED };
}

/**
 * Returns the rows that show a view: its order, and then the rest as they stood. A marker always has its number.
 * @param {SortKey[]} present
 * @param {Pick<RC.View, "order" | "combatants" | "kept">} view
 * @returns {SortKey[]}
 */
export function rowsFor(present, { order, combatants, kept }) {
  const rest = new Set(present.toSorted(byRank).map(({ id }) => id));
  const placed = order.filter(({ id }) => rest.delete(id)).map(({ id, total }) => ({ id, initiative: total }));
  const others = [...rest].map((id) => ({ id, initiative: combatants[id]?.count ?? kept?.[id] ?? null }));
  return [...placed, ...others].map((row, rank) => ({ ...row, rank }));
}

/**
 * Returns the row for Foundry's pointer, or -1. In the turn of a marker that has no row it stays with the turn before,
 * from which Foundry's own Next Turn would go on rightly.
 * @param {SortKey[]} rows
 * @param {Pick<RC.View, "active" | "turns" | "combatants">} view
 */
export function rowInPlay(rows, { active, turns, combatants }) {
  const rowOf = (/** @type {string[]} */ ids) => rows.findIndex(({ id }) => ids.includes(id));
  if (rowOf(active) >= 0 || !active.some((id) => combatants[id].count !== undefined)) return rowOf(active);
  const current = turns.findIndex((turn) => turn.current);
  const earlier = turns.slice(0, Math.max(current, 0)).flatMap((turn) => turn.combatants);
  return rowOf([earlier.findLast((id) => rowOf([id]) >= 0) ?? ""]);
}
