// Foundry deletes a combat when it ends. The referee's browser keeps the last one, in case it was ended by mistake.

import { flagsOf } from "../state/encounters.js";

/**
 * Keeps a copy of a deleted combat, if the module was running it.
 * @param {Combat} combat
 */
export function keepEnded(combat) {
  if (!game.user.isGM || !combat.started || !flagsOf(combat).first) return;
  const kept = { ...game.settings.get("roundcaller", "lastEnded"), [game.world.id]: combat.toObject() };
  game.settings.set("roundcaller", "lastEnded", kept);
}

/** Returns the data of the combat that ended last, or null if there is none or it has been restored. */
export function lastEnded() {
  const source = game.settings.get("roundcaller", "lastEnded")[game.world.id];
  return source && !game.combats.has(source._id ?? "") ? source : null;
}

/** Creates the last combat again. It keeps its ids, so the writer recognizes the encounter and undoes its ending. */
export async function restoreEnded() {
  const source = lastEnded();
  if (source) await Combat.create({ ...source, active: true }, { keepId: true, keepEmbeddedIds: true });
}
