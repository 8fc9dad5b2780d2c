// What three game systems' own combat code needs, in order to leave our combats alone.

import { systemSetting } from "./sheets.js";

const isOse = () => ["ose", "ose-dev"].includes(game.system.id);
const isAcks = () => game.system.id === "acks";

/** Their methods that reroll or reset. On a combat that we run, each does nothing. */
export const REROLLS = ["resetAll", "resetActions", "smartRerollInitiative", "roundStart", "rollSideInitiative"];
/** ACKS never calls Foundry's comparator. */
export const COMPARATORS = ["_sortCombatants", "sortCombatantsACKS"];

/** ACKS sorts only when told that its own start has run and that the order is not locked. */
export function systemCombatFlags() {
  return isAcks() ? { acks: { initDone: true, "lock-turns": false } } : {};
}

/** Their own declaration buttons, which a new round turns off. */
export function systemNewRoundFlags() {
  return isOse() || isAcks() ? { [game.system.id]: { prepareSpell: false, moveInCombat: false } } : {};
}

/**
 * Whether a change presses or releases their Spell button; undefined if it does neither.
 * @param {object} changed
 */
export function spellButtonIn(changed) {
  const pressed = foundry.utils.getProperty(changed, `flags.${game.system.id}.prepareSpell`);
  return typeof pressed === "boolean" ? pressed : undefined;
}

/**
 * A group's number displaces its members', and OSE sorts its rows by group.
 * @param {Combatant} combatant
 */
export function mustLeaveGroup({ group }) {
  return Boolean(group) && (isOse() || /** @type {{ initiative?: number }} */ (group).initiative != null);
}

/** OSE's tracker draws sides, not our order, until its own setting changes. */
export function hasGroupTracker() {
  return isOse() && systemSetting("initiative") === "group";
}

export function useIndividualTracker() {
  return game.settings.set(/** @type {"ose"} */ (game.system.id), "initiative", "individual");
}
