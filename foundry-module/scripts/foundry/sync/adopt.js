// Works out where Foundry's tracker stands, if the service does not know: after an outage, or a restored backup.

import { flagsOf } from "../state/encounters.js";
import { countOf } from "./markers.js";
import { sortKeyOf, wholeTotal } from "./order.js";

/**
 * Returns the arguments of the `adopt` command, or null if the tracker shows nothing that the service lacks.
 * @param {Combat} combat
 * @param {RC.View} view The fight as the service had it when it came back.
 */
export function progressToAdopt(combat, view) {
  const written = flagsOf(combat);
  const writtenTotals = JSON.parse(written.totals ?? "{}");
  const rows = combat.turns.map(sortKeyOf);
  const fighters = combat.turns.filter((one) => countOf(one) === null).map(sortKeyOf);
  const rolled = fighters.filter(({ initiative }) => initiative !== null);
  const renumbered = rolled.some(({ id, initiative }) => writtenTotals[id] !== initiative);
  const marked = (combat.started && combat.combatant?.id) || undefined;
  const sameMarker = marked === (written.marker ?? undefined);
  // A result may not have been written before the link broke. A service that is behind has been restored.
  const isAhead = written.moment === undefined ? view.round >= combat.round : view.moment > written.moment;
  const hasBegun = view.phase !== "setup" || !combat.started;
  if (isAhead && hasBegun && combat.round === written.round && sameMarker && !renumbered) return null;

  // Foundry's Next Round keeps the old numbers. If nobody has acted on them, that round is still to be rolled.
  const atTop = !combat.turn || marked === combat.turns.find(({ isDefeated }) => !isDefeated)?.id;
  const isUnplayed = atTop && (!rolled.length || (combat.round !== written.round && !renumbered));
  if (isUnplayed) return combat.round === view.round ? null : { round: combat.round };

  const totals = Object.fromEntries(rolled.map(({ id, initiative }) => [id, wholeTotal(initiative ?? 0)]));
  const known = { ...view.kept, ...Object.fromEntries(view.order.map(({ id, total }) => [id, total])) };
  // Foundry goes row by row through those who share a turn. That says who is done, but not with which step.
  const inPlay = rows.map(({ id }) => id).filter((id) => view.active.includes(id));
  const isInPlay = view.step ? inPlay.includes(marked ?? "") : inPlay[0] === marked;
  const sameTurn = !marked || isInPlay || (sameMarker && view.moment === written.moment);
  if (combat.round === view.round && sameTurn && rolled.every(({ id }) => known[id] === totals[id])) return null;
  if (!marked) return { round: combat.round, totals };
  const at = rows.findIndex(({ id }) => id === marked);
  // A turn that began on the first row stays with it, while those who roll are sorted above.
  const wasOvertaken = rows[at].initiative === null && rows[at].rank === 0;
  return {
    round: combat.round,
    totals,
    active: marked,
    passed: wasOvertaken ? [] : rows.slice(0, at).map(({ id }) => id),
  };
}
