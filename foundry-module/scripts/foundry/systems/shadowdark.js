import { GENERIC, systemSetting, writesInitiative } from "./generic.js";

/** Shadowdark. @type {import("./generic.js").GameSystem} */
export const SHADOWDARK = {
  ...GENERIC,
  ids: ["shadowdark"],
  // With Clockwise Initiative on, any change of initiative makes it renumber everyone.
  ownCalls: { updateEmbeddedDocuments: writesInitiative },
  hasGroupTracker: () => systemSetting("useClockwiseInitiative") === true,
  useIndividualTracker: () => game.settings.set("shadowdark", "useClockwiseInitiative", false),
  groupTrackerText: "Tracker.Clockwise",
};
