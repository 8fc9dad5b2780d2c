// Foundry deletes a combat when it ends. The referee's browser keeps the last one, in case that was a slip.

import { flagsOf } from "./encounters.js";

/** @param {Combat} combat */
export function keepEnded(combat) {
  if (game.user.isGM && combat.started && flagsOf(combat).first) keep(combat.toObject());
}

export function lastEnded() {
  const source = game.settings.get("roundcaller", "lastEnded")[game.world.id];
  return source && !game.combats.has(source._id ?? "") ? source : null;
}

/** With its ids as they were, the writer knows it for the fight that ended, and undoes the ending. */
export async function restoreEnded() {
  const source = lastEnded();
  if (source) await Combat.create({ ...source, active: true }, { keepId: true, keepEmbeddedIds: true });
}

/** @param {Combat.Source} source */
function keep(source) {
  const kept = { ...game.settings.get("roundcaller", "lastEnded"), [game.world.id]: source };
  return game.settings.set("roundcaller", "lastEnded", kept);
}
