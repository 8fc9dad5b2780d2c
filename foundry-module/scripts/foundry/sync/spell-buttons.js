// Releases a game system's own Spell button when no spell is declared.
// The module never presses one, since everybody sees it and a declaration may be a secret.

import { OUR_WRITE } from "../state/encounters.js";
import { gameSystem } from "../systems/index.js";

/** @import { SyncState } from "../state/state.js" */

/** @param {Combatant | undefined} combatant */
export async function releaseSpellButton(combatant) {
  if (!combatant || !gameSystem().spellButtonIn(combatant)) return;
  await combatant.update({ flags: gameSystem().spellButtonReleased() }, { ...OUR_WRITE });
}

/**
 * Releases the buttons of those whose spell was withdrawn. One that was only just pressed is left for its declaration.
 * @param {Combat} combat
 * @param {RC.View} view
 * @param {SyncState} sync
 */
export async function releaseWithdrawnSpells(combat, { combatants }, sync) {
  const casters = Object.keys(combatants).filter((id) => combatants[id].declaration?.action === "cast");
  // Any of the buttons may have been pressed while the service was away.
  const withdrawn = (sync.casters ?? Object.keys(combatants)).filter((id) => !casters.includes(id));
  sync.casters = casters;
  for (const id of withdrawn) await releaseSpellButton(combat.combatants.get(id));
}
