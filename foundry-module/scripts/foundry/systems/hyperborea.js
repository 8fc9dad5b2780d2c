import { GENERIC, systemSetting } from "./generic.js";

/** Hyperborea. @type {import("./generic.js").GameSystem} */
export const HYPERBOREA = {
  ...GENERIC,
  ids: ["hyp3e"],
  // At the end of a round it moves to the first turn, and may roll for everyone with a formula of its own.
  ownCalls: {
    activateCombatant: () => true,
    rollInitiative: (_ids, options) => Boolean(/** @type {{ formula?: string } | undefined} */ (options)?.formula),
  },
  // A new round releases its declaration buttons.
  newRoundFlags: () => ({
    hyp3e: { isMelee: null, isMissile: null, isMagic: null, isMovement: null, isOther: null, isDelayed: null },
  }),
  spellButtonIn(changed) {
    const pressed = foundry.utils.getProperty(changed, "flags.hyp3e.isMagic");
    return typeof pressed === "boolean" ? pressed : undefined;
  },
  spellButtonReleased: () => ({ hyp3e: { isMagic: null } }),
  hasGroupTracker: () => systemSetting("isGroupInitiative") === true,
  useIndividualTracker: () => game.settings.set("hyp3e", "isGroupInitiative", false),
};
