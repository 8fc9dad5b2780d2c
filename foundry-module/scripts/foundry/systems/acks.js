import { GENERIC } from "./generic.js";
import { ATTACK, actorRoll, holdCounters, SHARED_ROLLS } from "./ose.js";
import { clickOn } from "./wrap.js";

/** The packs' test for each adventuring throw that has one. @type {Record<string, string>} */
const ADVENTURING = { dungeonbashing: "strength", climb: "dexterity", trapbreaking: "dexterity" };

/** Adventurer Conqueror King System. @type {import("./generic.js").GameSystem} */
export const ACKS = {
  ...GENERIC,
  ids: ["acks"],
  // It never calls Foundry's comparator.
  sortMethods: ["sortCombatantsACKS"],
  readsEveryone: ["startCombat", "nextRound", "rollInitiative", "manageGroup", "sortCombatantsACKS"],
  // It sorts only when its flags say that its own start has run and that the order is not locked.
  combatFlags: () => ({ acks: { initDone: true, "lock-turns": false } }),
  // Its own Next Round takes these off.
  statusesEnding: (round) => ["done", "delayed", ...(round === 1 ? ["surprised"] : [])],
  // A new round releases its two declaration buttons.
  newRoundFlags: () => ({ acks: { prepareSpell: false, moveInCombat: false } }),
  // It grew out of Old-School Essentials, and rolls through the same methods.
  prepareSheets: holdCounters,
  sheetMethods: [ATTACK, { owner: () => CONFIG.Item.documentClass, name: "spendSpell", read: (item) => clickOn(item) }],
  rollMethods: [
    ...SHARED_ROLLS,
    actorRoll("rollMorale", () => ({ roll: "morale" })),
    actorRoll("rollAdventuring", (key) => ({ roll: "check", test: ADVENTURING[key] })),
  ],
};
