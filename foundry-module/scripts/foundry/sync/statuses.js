// Sets the statuses on actors.

/**
 * Puts a status on an actor or takes it off. It does nothing where the game system lacks that status.
 * @param {Actor | null} actor
 * @param {string} id
 * @param {{ active: boolean, overlay?: boolean }} how
 * @returns {Promise<boolean>} Whether the actor is now as asked.
 */
export async function setStatus(actor, id, how) {
  if (Boolean(actor?.statuses.has(id)) === how.active) return true;
  if (!actor || !CONFIG.statusEffects.find((status) => status.id === id)) return false;
  await actor.toggleStatusEffect(id, how);
  return actor.statuses.has(id) === how.active;
}

/**
 * Marks a combatant as the tracker's Defeated button does, or takes the mark off.
 * @param {Combatant | undefined} combatant
 * @param {Actor | null} actor
 * @param {boolean} defeated
 */
export async function setDefeated(combatant, actor, defeated) {
  await combatant?.update({ defeated });
  const onActor = await setStatus(actor, CONFIG.specialStatusEffects.DEFEATED, { active: defeated, overlay: true });
  return combatant ? combatant.isDefeated === defeated : onActor;
}

/**
 * Deletes the effects that give any of these statuses to those in a combat.
 * @param {Combat} combat
 * @param {string[]} ids
 */
export async function clearStatuses(combat, ids) {
  for (const actor of new Set(ids.length ? combat.combatants.map((one) => one.actor) : [])) {
    const ending = actor?.effects.filter(({ statuses }) => ids.some((id) => statuses.has(id))) ?? [];
    for (const effect of ending) await effect.delete();
  }
}
