// Decides when the service's results are written to Foundry: the tracker, the sheets and the chat.

import { combatOf, flagsOf, isOurs } from "../state/encounters.js";
import { postCard } from "./chat.js";
import { sendCommand } from "./commands.js";
import { millisecondsLeft, nextCountdown } from "./countdown.js";
import { applyEffects, awaitsConfirmation } from "./effects.js";
import { mirror } from "./mirror.js";
import { enqueue } from "./queue.js";

/** @import { ModuleState } from "../state/state.js" */

/** The most writes in quick succession for one result. More would mean that another module keeps undoing them. */
const MAX_REWRITES = 10;
/** After this long without a write, the writes are counted from zero again. */
const QUIET_MS = 1000;

/**
 * Queues the writes for the result of a command that changed something, whoever sent it.
 * @param {ModuleState} state
 * @param {Protocol.Result} result
 */
export function writeResult(state, result) {
  const sync = state.sync.encounters.get(result.encounter);
  if (sync) sync.writes = 0;
  enqueue(state, () => writeView(state, result.encounter));
  enqueue(state, () => postCard(state, result));
}

/**
 * Queues the write of an effect that the referee has confirmed.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {string} id
 */
export function confirmEffect(state, encounter, id) {
  return enqueue(state, () => applyEffects(state, encounter, (effect) => effect.id === id));
}

/**
 * Writes an encounter's latest view to its combat, and applies the effects that need no confirmation.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {boolean} [resuming] Whether this is the first write after an outage or a reload.
 */
export async function writeView(state, encounter, resuming = false) {
  const sync = state.sync.encounters.get(encounter);
  const combat = combatOf(encounter);
  const view = state.fights.get(encounter)?.view;
  if (sync && performance.now() - (sync.wroteAt ?? 0) > QUIET_MS) sync.writes = 0;
  if (sync && combat && view && isOurs(combat) && view.phase !== "ended" && sync.writes < MAX_REWRITES) {
    const now = game.time.serverTime;
    const stored = flagsOf(combat).countdown;
    // A countdown that ran out while nobody could declare starts again.
    const running = resuming && stored && !millisecondsLeft(stored, now) ? null : stored;
    const seconds = game.settings.get("roundcaller", "countdown");
    const countdown = nextCountdown(view, running, { seconds, paused: game.paused, now });
    clearTimeout(sync.rollTimer);
    const roll = () => state.isWriter && sendCommand(state, encounter, { type: "roll", expect: view.moment });
    if (countdown?.endsAt) sync.rollTimer = window.setTimeout(roll, millisecondsLeft(countdown, now));
    if (await mirror(combat, view, countdown)) {
      sync.writes++;
      sync.wroteAt = performance.now();
    }
  }
  await applyEffects(state, encounter, (effect) => !awaitsConfirmation(state, effect));
}
