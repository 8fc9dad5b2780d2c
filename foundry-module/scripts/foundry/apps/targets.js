// Finds the combatants that tokens on the canvas stand for.

/** Returns the tokens that the user has targeted. */
export function targetedTokens() {
  return [...game.user.targets].map((token) => token.document);
}

/** Returns the tokens that the user has selected. */
export function selectedTokens() {
  return canvas?.tokens?.controlled.map((token) => token.document) ?? [];
}

/**
 * Returns a token's combatant id, or "" if it is not in the combat. Outside any combat, the id is the token's uuid.
 * @param {TokenDocument} token
 * @param {Combat | undefined} combat
 */
export function combatantIdOf(token, combat) {
  return (combat ? combat.getCombatantsByToken(token)[0]?.id : token.uuid) ?? "";
}
