// Watches Foundry's documents for the changes that the service must hear of.

import { encounterOf, isOurWrite, isRunning } from "../state/encounters.js";
import { notify, notifyIfRefused, notifyOnce } from "../state/notices.js";
import { t } from "../state/text.js";
import { sendCommand } from "./commands.js";
import { countOf } from "./markers.js";
import { enqueue, isBeingWritten } from "./queue.js";
import { reconcile, reconcileAll } from "./reconcile.js";
import { keepEnded } from "./restore.js";
import { followDisposition } from "./sides.js";
import { wasTyped } from "./typed.js";

/** @import { ModuleState } from "../state/state.js" */

/** The hooks whose change may bear on any encounter. */
const WORLD_HOOKS = /** @type {const} */ ([
  "updateActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "updateUser",
  "createSetting",
  "updateSetting",
  "pauseGame",
]);
/** The fields of a token that the roster reads. Other updates, such as moves, are frequent and are ignored. */
const TOKEN_FIELDS = ["name", "displayName", "hidden", "disposition", "delta", "actorId", "actorLink"];

/** @param {ModuleState} state */
export function watchChanges(state) {
  for (const hook of WORLD_HOOKS)
    Hooks.on(hook, (/** @type {unknown} */ changed) => isOfSheetBeingWritten(state, changed) || reconcileAll(state));
  Hooks.on("deleteToken", () => reconcileAll(state));
  Hooks.on("updateToken", (token, changed, _, userId) => {
    if ("disposition" in changed && userId === game.user.id && game.user.isGM) followDisposition(token);
    if (!TOKEN_FIELDS.some((field) => field in changed)) return;
    if (
      Object.keys(changed).some((field) => field !== "delta" && field !== "_id") ||
      !isOfSheetBeingWritten(state, token)
    )
      reconcileAll(state);
    state.redraw();
  });
  Hooks.on("targetToken", () => state.redraw());
  Hooks.on("updateActor", (_actor, _changed, options, userId) => {
    // While the service is in reach, its answer to our write brings a drawing.
    if (!state.online || !isOurWrite(options, userId)) state.redraw();
  });

  const rosterChanged = (/** @type {Combatant} */ { parent }) => void (parent && reconcile(state, encounterOf(parent)));
  Hooks.on("createCombatant", (combatant, _, userId) => {
    rosterChanged(combatant);
    if (game.users.get(userId)?.isGM) correctTotal(state, combatant, userId);
  });
  Hooks.on("deleteCombatant", rosterChanged);
  Hooks.on("updateCombatant", (combatant, changed, options, userId) => {
    if (!isOurWrite(options, userId)) onCombatantEdited(state, combatant, changed, wasTyped(options, userId), userId);
  });

  Hooks.on("createCombat", (combat) => void reconcile(state, encounterOf(combat)));
  Hooks.on("updateCombat", (combat, changed, options, userId) => {
    if (!isOurWrite(options, userId)) onCombatEdited(state, combat, changed, userId);
    if (changed.flags?.roundcaller || (changed.combatants && isRunning(state, combat))) sortAgain(state, combat);
  });
  Hooks.on("deleteCombat", (combat) => {
    keepEnded(combat);
    reconcile(state, encounterOf(combat));
  });
}

/**
 * Returns whether a document is, or belongs to, an actor whose effects are being applied. That ends in a roster anyway.
 * @param {ModuleState} state
 * @param {unknown} changed
 */
function isOfSheetBeingWritten(state, changed) {
  const { uuid, actor, parent } = /** @type {{ uuid?: string, actor?: Actor, parent?: Actor }} */ (changed ?? {});
  return [uuid, actor?.uuid, parent?.uuid].some((one) => isBeingWritten(state, one));
}

/**
 * Sorts the tracker. Foundry does not do so when only flags change, and some systems skip its sorting altogether.
 * @param {ModuleState} state
 * @param {Combat} combat
 */
function sortAgain(state, combat) {
  const before = combat.turns.map(({ id }) => id).join();
  combat.setupTurns();
  if (combat.turns.map(({ id }) => id).join() !== before) ui.combat?.render();
  state.redraw();
}

/**
 * Puts back a turn or round that was changed without the service, and notifies whoever changed it.
 * @param {ModuleState} state
 * @param {Combat} combat
 * @param {object} changed
 * @param {string} userId
 */
function onCombatEdited(state, combat, changed, userId) {
  reconcile(state, encounterOf(combat));
  const moved = "turn" in changed || "round" in changed;
  if (moved && userId === game.user.id && isRunning(state, combat)) notifyOnce(state, t("Notice.TurnPutBack"));
}

/**
 * Sends an initiative that the referee typed as a correction. Any other is put back by the next write.
 * @param {ModuleState} state
 * @param {Combatant} combatant
 * @param {{ initiative?: unknown }} changed
 * @param {boolean} typed
 * @param {string} userId
 */
function onCombatantEdited(state, combatant, changed, typed, userId) {
  const combat = combatant.parent;
  if (!combat || !isRunning(state, combat)) return;
  if (typeof changed.initiative === "number") {
    if (typed) correctTotal(state, combatant, userId);
    else if (userId === game.user.id && game.user.isGM) notifyOnce(state, t("Notice.RollPutBack"));
    else if (userId === game.user.id) notify(t("Notice.PutBack"), "info");
  }
  reconcile(state, encounterOf(combat));
}

/**
 * Queues the correction of a combatant's total to the number that it shows now. A marker's goes in the roster.
 * @param {ModuleState} state
 * @param {Combatant} combatant
 * @param {string} userId The referee who gave the number.
 */
function correctTotal(state, combatant, userId) {
  const { id, initiative, parent: combat } = combatant;
  if (typeof initiative !== "number" || countOf(combatant) !== null || !combat || !isRunning(state, combat)) return;
  const correction = { type: "correct", args: { combatant: id, total: Math.round(initiative) } };
  const user = { id: userId, referee: true };
  enqueue(state, async () => notifyIfRefused(await sendCommand(state, encounterOf(combat), correction, user)));
}
