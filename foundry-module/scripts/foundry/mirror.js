// The tracker mirrors the service: one update sets round, turn, totals and ranks together.

import { OUR_WRITE } from "./encounters.js";
import { compare, standingOf } from "./order.js";
import { mustLeaveGroup, systemCombatFlags, systemNewRoundFlags } from "./systems.js";

/** @typedef {import("./order.js").Standing} Standing */

/**
 * @param {Combat} combat
 * @param {RC.View} view
 * @param {RC.Countdown | null} countdown
 * @returns {Promise<boolean>} whether anything had to be written
 */
export async function mirror(combat, view, countdown) {
  const places = new Map(view.order.map(({ id, total }, rank) => [id, { id, initiative: total, rank }]));
  /** @type {Standing[]} */
  const standings = combat.combatants.map(standingOf).map((one) => places.get(one.id) ?? { ...one, initiative: null });
  standings.sort((a, b) => compare(a, b, view.first));
  const turn = standings.findIndex(({ id }) => view.active.includes(id));
  const totals = JSON.stringify(Object.fromEntries(view.order.map(({ id, total }) => [id, total])));
  const ours = { first: view.first, round: view.round, marker: standings[turn]?.id ?? null, totals, countdown };
  const pointer = { round: view.round, turn: turn < 0 ? null : turn };
  const changes = { ...pointer, flags: { ...systemCombatFlags(), roundcaller: ours } };

  const newRound = combat.round !== view.round;
  const rewrite = newRound || standings.some((standing) => differs(combat, standing));
  if (!rewrite && foundry.utils.isEmpty(foundry.utils.diffObject(combat.toObject(), changes))) return false;

  const combatants = standings.map(({ id, initiative, rank }) => ({
    _id: id,
    initiative,
    flags: { ...(newRound && systemNewRoundFlags()), roundcaller: { rank } },
    ...(mustLeaveGroup(combat.combatants.get(id, { strict: true })) && { group: null }),
  }));
  const options = announce(combat, pointer);
  await combat.update(rewrite ? { ...changes, combatants } : changes, options);
  // Nested updates are not documented, so the documented way stands behind them.
  const missed = combatants.filter((_, index) => differs(combat, standings[index]));
  const keepTurn = { ...OUR_WRITE, combatTurn: pointer.turn ?? undefined, turnEvents: false };
  if (missed.length) await combat.updateEmbeddedDocuments("Combatant", missed, keepTurn);
  return true;
}

/**
 * @param {Combat} combat
 * @param {Standing} standing
 */
function differs(combat, { id, initiative, rank }) {
  const combatant = combat.combatants.get(id);
  if (!combatant) return false;
  const shown = standingOf(combatant);
  return shown.initiative !== initiative || shown.rank !== rank || mustLeaveGroup(combatant);
}

/**
 * Does what Foundry's own buttons do before they write: tells other modules, and moves the world's clock.
 * @param {Combat} combat
 * @param {{ round: number, turn: number | null }} pointer
 */
function announce(combat, pointer) {
  const { round, turn } = pointer;
  const back = round === combat.round ? (turn ?? -1) < (combat.turn ?? -1) : round < combat.round;
  const delta = combat.getTimeDelta(combat.round, combat.turn, round, turn);
  const options = { ...OUR_WRITE, direction: /** @type {1 | -1} */ (back ? -1 : 1), worldTime: { delta } };
  const changes = /** @type {never} */ ({ ...pointer });
  if (!combat.round && round) Hooks.callAll("combatStart", combat, changes);
  else if (round !== combat.round) Hooks.callAll("combatRound", combat, changes, /** @type {never} */ (options));
  else if (turn !== combat.turn) Hooks.callAll("combatTurn", combat, changes, /** @type {never} */ (options));
  return options;
}
