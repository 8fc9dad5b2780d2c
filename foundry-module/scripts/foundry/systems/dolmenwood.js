import { GENERIC, writesInitiative } from "./generic.js";

const SIDE_DICE = "[data-action=rollPlayerInitiative], [data-action=clearGroupInitiative]";

/** Dolmenwood. @type {import("./generic.js").GameSystem} */
export const DOLMENWOOD = {
  ...GENERIC,
  ids: ["dolmenwood"],
  rerollMethods: ["rollGroupInitiative"],
  // The die beside each side writes to its members directly.
  ownCalls: { updateEmbeddedDocuments: writesInitiative },
  newRoundFlags: () => ({ dolmenwood: { declaration: null } }),
  spellButtonIn(changed) {
    const flags = /** @type {Record<string, unknown>} */ (foundry.utils.getProperty(changed, "flags.dolmenwood") ?? {});
    if (flags.declaration === "magic") return true;
    return "-=declaration" in flags || flags.declaration === null ? false : undefined;
  },
  spellButtonReleased: () => ({ dolmenwood: { declaration: null } }),
  // It disables the turn buttons until every side has rolled, and we roll only after the fight has begun.
  adjustTracker(tracker) {
    for (const control of tracker.querySelectorAll(".combat-control[disabled]")) control.removeAttribute("disabled");
    for (const die of tracker.querySelectorAll(SIDE_DICE)) die.remove();
  },
};
