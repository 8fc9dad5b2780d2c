import { GENERIC } from "./generic.js";

/** Swords & Wizardry. @type {import("./generic.js").GameSystem} */
export const SWORDS_WIZARDRY = {
  ...GENERIC,
  ids: ["swords-wizardry"],
  rerollMethods: ["roundStart", "rollSideInitiative"],
  turnMethods: ["combatTurn"],
};
