// Works out how far play went in Foundry's own tracker while the service was out of reach.

import { flagsOf } from "../state/encounters.js";
import { sortKeyOf } from "./order.js";

const MAX_TOTAL = 1000;

/**
 * Returns the arguments of the `adopt` command, or null if the tracker is as the module last wrote it.
 * @param {Combat} combat
 * @param {RC.View} view
 */
export function progressToAdopt(combat, view) {
  if (!combat.started) return null;
  const { round, marker, totals: written } = view.phase === "setup" ? {} : flagsOf(combat);
  const known = combat.turns.filter(({ id }) => id && id in view.combatants);
  const living = known.filter(({ isDefeated }) => !isDefeated).map(sortKeyOf);
  const rolled = known.map(sortKeyOf).filter(({ initiative }) => initiative !== null);
  const ours = JSON.parse(written ?? "{}");
  const renumbered = rolled.some(({ id, initiative }) => ours[id] !== initiative);
  const marked = combat.combatant?.id ?? null;

  // Foundry's Next Round keeps the old numbers. If nobody has acted on them, that round is still to be rolled.
  const atTop = !combat.turn || marked === living.at(0)?.id;
  if (combat.round !== round && !renumbered && atTop) return { round: combat.round };
  // Numbers rolled while declarations were open come with no marker, and count only if everyone has one.
  const allRolled = living.every(({ initiative }) => initiative !== null);
  const active = (rolled.find(({ id }) => id === marked) ?? (allRolled ? living.at(0) : undefined))?.id;
  if (combat.round === round && !(active && (renumbered || marked !== marker))) return null;
  // Foundry goes row by row through those who share a turn, which is then still the one in play.
  if (combat.round === round && !renumbered && view.active.includes(active ?? "")) return null;
  const total = (/** @type {number | null} */ number) =>
    Math.max(-MAX_TOTAL, Math.min(MAX_TOTAL, Math.round(number ?? 0)));
  return {
    round: combat.round,
    active,
    totals: Object.fromEntries(rolled.map(({ id, initiative }) => [id, total(initiative)])),
  };
}
