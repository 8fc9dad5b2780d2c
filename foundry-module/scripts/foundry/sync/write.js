// Begins the writes for the service's results: the chat, the tracker and the sheets, in that order and all at once.

import { combatOf, isOurs } from "../state/encounters.js";
import { postCard } from "./chat.js";
import { sendCommand } from "./commands.js";
import { applyEffects } from "./effects.js";
import { enqueue, track } from "./queue.js";
import { keepChosenSides } from "./sides.js";
import { writeCombat } from "./write-combat.js";

/** @import { ModuleState } from "../state/state.js" */

/**
 * Begins the writes for the result of a command that changed something, whoever sent it.
 * @param {ModuleState} state
 * @param {Protocol.Result} result
 */
export function writeResult(state, result) {
  const sync = state.sync.encounters.get(result.encounter);
  track(state, postCard(state, result));
  if (sync) {
    sync.rewrites = 0;
    // The service is in step with this combat, so its tracker need wait for no job.
    writeCombat(state, result.encounter, sync);
  }
  enqueue(state, () => writeView(state, result.encounter));
  // Healing in another fight may have waited for this one's wounds.
  for (const [other, { view }] of state.fights) {
    const isWaiting = view.effects?.some((one) => one.waits_for === "wound");
    if (isWaiting && other !== result.encounter) writeFreshView(state, other);
  }
}

/**
 * Queues the writes for a fresh view of an encounter.
 * @param {ModuleState} state
 * @param {string} encounter
 */
function writeFreshView(state, encounter) {
  enqueue(state, async () => {
    await sendCommand(state, encounter, { type: "sync" });
    await writeView(state, encounter);
  });
}

/**
 * Queues the writes of effects that the referee has confirmed.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {unknown[]} ids
 */
export function confirmEffects(state, encounter, ids) {
  return enqueue(state, () => {
    const waiting = state.fights.get(encounter)?.view.effects ?? [];
    for (const { id } of waiting) if (ids.includes(id)) state.sync.confirmed.add(id);
    applyEffects(state, encounter);
  });
}

/**
 * Begins to write an encounter's latest view to its combat, and to apply the effects that are due. Only a job calls it.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {boolean} [resuming] Whether this is the first write after an outage or a reload.
 */
export async function writeView(state, encounter, resuming = false) {
  const sync = state.sync.encounters.get(encounter);
  const combat = combatOf(encounter);
  const view = state.fights.get(encounter)?.view;
  if (combat && view && isOurs(combat) && view.phase !== "ended") {
    // Nothing is written until the service has heard what happened without it.
    if (!sync) return;
    // A side that the referee has just chosen must be stored before the next roster reads it.
    await keepChosenSides(combat, view, sync);
    writeCombat(state, encounter, sync, resuming);
  }
  applyEffects(state, encounter);
}
