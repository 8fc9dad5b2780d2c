// The writer finds out what the table's rules add to a roll from an actor's sheet.

import { encounterOf, isRunning, outOfCombatEncounter } from "../state/encounters.js";
import { sendCommand } from "../sync/commands.js";
import { caughtUp } from "../sync/queue.js";
import { reconcile } from "../sync/reconcile.js";
import { describeActor, rosterOfTokens, tokenSeenBy } from "../sync/roster.js";
import { refusal } from "./channel.js";

/** @import { ModuleState } from "../state/state.js" */

/**
 * Asks in the fight that the actor is in. Anyone else is described in the query, and so needs no token.
 * @param {ModuleState} state
 * @param {RC.Args} given
 * @param {User} sender
 * @returns {Promise<RC.Reply>}
 */
export async function askAboutRoll(state, given, sender) {
  const { roll, test, skill, sides, low, item, ranged } = given;
  const actor = await fromUuid(String(given.actor)).catch(() => null);
  if (!(actor instanceof Actor && actor.testUserPermission(sender, "OWNER"))) return refusal("forbidden");
  await caughtUp(state);
  const combatant = combatantOf(state, actor);
  const encounter = combatant?.parent ? encounterOf(combatant.parent) : outOfCombatEncounter();
  if (!combatant && !state.sync.encounters.has(encounter)) await reconcile(state, encounter);
  const entries = combatant ? [] : [describeActor(state, actor)];
  const roller = combatant?.id ?? entries[0].id;
  const token = tokenSeenBy(sender, String(given.target));
  const seen = token && token.actor?.uuid !== actor.uuid ? token : undefined;
  const inFight = seen && combatant?.parent?.getCombatantsByToken(seen)[0];
  if (seen && !inFight) entries.push(...rosterOfTokens(state, [seen.uuid ?? ""]));
  const args = { roller, target: inFight?.id ?? seen?.uuid, entries, roll, test, skill, sides, low, item, ranged };
  const reply = await sendCommand(state, encounter, { type: "sheet_roll", args });
  if (reply.type === "result") return { type: "result", odds: reply.referee.odds };
  return { type: "error", code: reply.code, message: sender.isGM ? reply.message : "" };
}

/**
 * A fight that has begun comes first. The sheet in the sidebar stands for an unlinked token if there is only one.
 * @param {ModuleState} state
 * @param {Actor} actor
 */
function combatantOf(state, actor) {
  const combats = game.combats.filter((one) => isRunning(state, one) && state.fights.has(encounterOf(one)));
  const rank = (/** @type {Combat} */ one) => 2 * Number(one.started) + Number(one.active);
  const all = combats.sort((a, b) => rank(b) - rank(a)).flatMap((one) => one.combatants.contents);
  const copies = actor.isToken ? [] : all.filter((one) => one.actorId === actor.id);
  return all.find((one) => one.actor?.uuid === actor.uuid) ?? (copies.length === 1 ? copies[0] : undefined);
}
