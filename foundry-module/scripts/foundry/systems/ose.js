import { GENERIC, systemSetting } from "./generic.js";

/** Old-School Essentials. @type {import("./generic.js").GameSystem} */
export const OSE = {
  ...GENERIC,
  ids: ["ose", "ose-dev"],
  rerollMethods: ["resetActions", "smartRerollInitiative"],
  // A new round releases its two declaration buttons.
  newRoundFlags: () => ({ [game.system.id]: { prepareSpell: false, moveInCombat: false } }),
  // It sorts the tracker's rows by group, even when the group has no initiative.
  mustLeaveGroup: ({ group }) => Boolean(group),
  hasGroupTracker: () => systemSetting("initiative") === "group",
  useIndividualTracker: () => game.settings.set(/** @type {"ose"} */ (game.system.id), "initiative", "individual"),
};
