// What happens in Foundry that the service must hear of.

import { t } from "../ui/text.js";
import { deskFor } from "./desks.js";
import { encounterOf, isOurWrite, isRunning } from "./encounters.js";
import { notify, notifyIfRefused, notifyOnce } from "./notices.js";
import { keepEnded } from "./restore.js";
import { spellButtonIn } from "./systems.js";
import { ask, redrawScreens, table } from "./table.js";
import { reconcile, reconcileAll } from "./writer.js";

const ANYWHERE = /** @type {const} */ ([
  "updateActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "deleteToken",
  "updateUser",
  "createSetting",
  "updateSetting",
  "pauseGame",
]);
/** Tokens move all the time, and that is nothing to the service. */
const TOKEN_FIELDS = ["name", "hidden", "disposition", "delta", "actorId", "actorLink"];

export function watchChanges() {
  for (const hook of ANYWHERE) Hooks.on(hook, reconcileAll);
  Hooks.on("updateToken", (_, changed) => void (TOKEN_FIELDS.some((field) => field in changed) && reconcileAll()));
  for (const hook of /** @type {const} */ (["updateActor", "targetToken"])) Hooks.on(hook, redrawScreens);

  const rosterChanged = (/** @type {Combatant} */ { parent }) => void (parent && reconcile(encounterOf(parent)));
  Hooks.on("createCombatant", rosterChanged);
  Hooks.on("deleteCombatant", rosterChanged);
  Hooks.on("updateCombatant", (combatant, changed, options, userId) => {
    if (!isOurWrite(options, userId)) combatantEdited(combatant, changed, userId);
  });

  Hooks.on("createCombat", (combat) => void reconcile(encounterOf(combat)));
  Hooks.on("updateCombat", (combat, changed, options, userId) => {
    if (!isOurWrite(options, userId)) combatEdited(combat, changed, userId);
    if (changed.flags?.roundcaller || (changed.combatants && isRunning(combat))) resort(combat);
  });
  Hooks.on("deleteCombat", (combat) => {
    keepEnded(combat);
    reconcile(encounterOf(combat));
  });
}

/**
 * Foundry does not sort again for a change of flags, and some systems skip its sorting altogether.
 * @param {Combat} combat
 */
function resort(combat) {
  const before = combat.turns.map(({ id }) => id).join();
  combat.setupTurns();
  if (combat.turns.map(({ id }) => id).join() !== before) ui.combat?.render();
  redrawScreens();
}

/**
 * @param {Combat} combat
 * @param {object} changed
 * @param {string} userId
 */
function combatEdited(combat, changed, userId) {
  reconcile(encounterOf(combat));
  const moved = "turn" in changed || "round" in changed;
  if (moved && userId === game.user.id && isRunning(combat)) notifyOnce(t("Notice.TurnPutBack"));
}

/**
 * The referee's number is a correction. A player's is put back by the next write.
 * @param {Combatant} combatant
 * @param {{ initiative?: unknown }} changed
 * @param {string} userId
 */
async function combatantEdited({ id, parent: combat }, changed, userId) {
  if (!id || !combat || !isRunning(combat)) return;
  const encounter = encounterOf(combat);
  const typed = typeof changed.initiative === "number" ? Math.round(changed.initiative) : undefined;
  const byReferee = game.users.get(userId)?.isGM;
  if (typed !== undefined && byReferee && table.writer) {
    const correction = { type: "correct", args: { combatant: id, total: typed } };
    notifyIfRefused(await ask(encounter, correction, { id: userId, referee: true }));
  }
  reconcile(encounter);
  if (userId !== game.user.id) return;
  if (typed !== undefined && !byReferee) notify(t("Notice.PutBack"), "info");

  const [casts, desk] = [spellButtonIn(changed), deskFor(encounter)];
  if (casts === undefined || !desk) return;
  notifyIfRefused(await desk.send({ type: "declare", args: { combatants: [id], action: casts ? "cast" : "attack" } }));
}
