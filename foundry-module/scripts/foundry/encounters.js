// Which of Foundry's combats are the service's encounters.

import { table } from "./table.js";

/** Two worlds may share a link, and a copied world has the same combat ids. */
export function worldPrefix() {
  return `${game.world.id.replace(/[^\w-]/g, "_").slice(0, 100)}.`;
}

/** Tokens outside any combat share one encounter that never starts. */
export function standingEncounter() {
  return `${worldPrefix()}standing`;
}

/** @param {{ id: string | null }} combat */
export function encounterOf(combat) {
  return `${worldPrefix()}${combat.id}`;
}

/** @param {string} encounter */
export function combatOf(encounter) {
  return game.combats.find((combat) => encounterOf(combat) === encounter);
}

/**
 * Safe while the combat is still being constructed.
 * @param {Combat | null} combat
 * @returns {RC.CombatFlags}
 */
export function flagsOf(combat) {
  return combat?.flags?.roundcaller ?? {};
}

/**
 * Every combat is ours, but for those left to Foundry and old ones that were begun without us and put aside.
 * @param {Combat} combat
 */
export function isOurs(combat) {
  const { left, round } = flagsOf(combat);
  return !left && (round !== undefined || !combat.started || combat.active);
}

/**
 * Without `first` the order is Foundry's own, until we next write. The turn stays with whoever had it.
 * @param {Combat} combat
 * @param {boolean} left
 */
export async function setLeft(combat, left) {
  const { combatant } = combat;
  await combat.update({
    flags: { roundcaller: { left, first: null, countdown: null, round: flagsOf(combat).round ?? 0 } },
  });
  if (left && combatant) await combat.update({ turn: combat.turns.indexOf(combatant) });
}

/**
 * With the service out of reach, the tracker is Foundry's own again.
 * @param {Combat} combat
 */
export function isRunning(combat) {
  return table.online && isOurs(combat);
}

/**
 * The marks on every write of ours, so that it never comes back as a command.
 * @type {object}
 */
export const OUR_WRITE = { roundcaller: true };

/**
 * @param {object} options
 * @param {string} userId
 */
export function isOurWrite(options, userId) {
  return "roundcaller" in options && Boolean(game.users.get(userId)?.isGM);
}
