// Tells an initiative that the referee typed from one that a game system or a macro wrote.

import { takesCount } from "./markers.js";

/** @import { ModuleState } from "../state/state.js" */

/** How long after the typing its update may come. */
const TYPING_MS = 2000;
const TYPED = "roundcallerTyped";

/**
 * Marks the update that follows typing in a combatant's row, or the submitting of its form.
 * @param {ModuleState} state
 */
export function watchTyping(state) {
  const note = (/** @type {string | null | undefined} */ id) => {
    if (id) state.typing = { id, at: performance.now() };
  };
  const inRow = (/** @type {Event} */ { target }) =>
    note(/** @type {Element} */ (target).closest("[data-combatant-id]")?.getAttribute("data-combatant-id"));
  Hooks.on("renderCombatTracker", (_, element) => element.addEventListener("change", inRow, true));
  Hooks.on("renderCombatantConfig", (form, element) => {
    element.addEventListener("submit", () => note(form.document.id), true);
  });
  Hooks.on("preUpdateCombatant", (combatant, changed, options) => {
    const { typing } = state;
    if (!("initiative" in changed) || typing?.id !== combatant.id) return;
    state.typing = undefined;
    // A form also sends a number that was left as it was.
    if (performance.now() - typing.at > TYPING_MS || changed.initiative === combatant.initiative) return;
    Object.assign(options, { [TYPED]: true });
    if (takesCount(combatant)) foundry.utils.setProperty(changed, "flags.roundcaller.count", changed.initiative);
  });
}

/**
 * Returns whether an update holds an initiative that a referee typed.
 * @param {object} options
 * @param {string} userId
 */
export function wasTyped(options, userId) {
  return TYPED in options && Boolean(game.users.get(userId)?.isGM);
}
