// Decides when the service's results are written to Foundry: the tracker, the sheets and the chat.

import { combatOf, flagsOf, isOurs } from "../state/encounters.js";
import { postCard } from "./chat.js";
import { sendCommand } from "./commands.js";
import { millisecondsLeft, nextCountdown, resumed } from "./countdown.js";
import { applyEffects, isDueAtOnce } from "./effects.js";
import { mirror } from "./mirror.js";
import { enqueue } from "./queue.js";
import { keepChosenSides } from "./sides.js";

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
 * Queues the writes of effects that the referee has confirmed.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {unknown[]} ids
 */
export function confirmEffects(state, encounter, ids) {
  // Healing that waited for these wounds goes with them.
  const isDue = (/** @type {Protocol.Effect} */ effect, /** @type {Protocol.Effect[]} */ all) =>
    ids.includes(effect.id) ||
    isDueAtOnce(
      state,
      effect,
      all.filter(({ id }) => !ids.includes(id)),
    );
  return enqueue(state, () => applyEffects(state, encounter, isDue));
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
  if (combat && view && isOurs(combat) && view.phase !== "ended") {
    // Nothing is written until the service has heard what happened without it.
    if (!sync) return;
    await keepChosenSides(combat, view, sync);
    if (performance.now() - (sync.wroteAt ?? 0) > QUIET_MS) sync.writes = 0;
    const now = game.time.serverTime;
    const stored = flagsOf(combat).countdown;
    const seconds = game.settings.get("roundcaller", "countdown");
    const countdown = nextCountdown(view, resuming ? resumed(stored, now) : stored, {
      seconds,
      paused: game.paused,
      now,
    });
    clearTimeout(sync.rollTimer);
    const expire = () => state.isWriter && stopWaiting(state, encounter, view);
    if (countdown?.endsAt) sync.rollTimer = window.setTimeout(expire, millisecondsLeft(countdown, now));
    if (sync.writes < MAX_REWRITES && (await mirror(combat, view, countdown))) {
      sync.writes++;
      sync.wroteAt = performance.now();
    }
  }
  await applyEffects(state, encounter, (effect, all) => isDueAtOnce(state, effect, all));
}

/**
 * Goes on without those who have not answered. Players who roll their own dice still get to do so.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {RC.View} view
 */
async function stopWaiting(state, encounter, { waiting, variants, moment: expect }) {
  const { commands, default_action: action } = state.catalogue ?? {};
  if (waiting.length && variants[commands?.throw?.rule ?? ""]) {
    const reply = await sendCommand(state, encounter, {
      type: "declare",
      args: { combatants: waiting, action },
      expect,
    });
    if (reply.type === "result" && reply.referee.view.throwing.length) return;
  }
  await sendCommand(state, encounter, { type: "roll", expect });
}
