// Applies the service's effects to Foundry, and tells the service which of them could not be applied.

import { combatOf } from "../state/encounters.js";
import { notify } from "../state/notices.js";
import { t } from "../state/text.js";
import { sendOrNotify } from "./commands.js";
import { changeCount, isOnSheet } from "./counts.js";
import { sendRoster } from "./send-roster.js";
import { hitPointsField, hitPointsOf } from "./sheets.js";
import { setDefeated, setStatus } from "./statuses.js";

/** @import { ModuleState } from "../state/state.js" */

/** The most effects that one command can acknowledge. */
const BATCH = 500;

/**
 * Returns whether the referee must confirm an effect before it is applied.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 */
export function awaitsConfirmation(state, { kind, reverses }) {
  const asks = game.settings.get("roundcaller", "damage") === "confirm";
  return asks && kind === "damage" && !reverses && Boolean(hitPointsField(state));
}

/**
 * Returns whether an effect can be applied without the referee.
 * Healing waits for an earlier wound, from any fight, since it could otherwise be lost at the sheet's maximum.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {Protocol.Effect[]} all The encounter's effects, oldest first.
 */
export function isDueAtOnce(state, effect, all) {
  if (effect.kind !== "heal" || effect.reverses) return !awaitsConfirmation(state, effect);
  const ofOtherFights = [...state.fights.values()].flatMap(({ view: { effects = [] } }) =>
    effects.includes(effect) ? [] : effects,
  );
  const earlier = [...ofOtherFights, ...all.slice(0, all.indexOf(effect))];
  return !earlier.some((one) => one.character === effect.character && awaitsConfirmation(state, one));
}

/**
 * Applies those of an encounter's effects that are due, and then acknowledges them to the service.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {(effect: Protocol.Effect, all: Protocol.Effect[]) => boolean} isDue
 */
export async function applyEffects(state, encounter, isDue) {
  const all = state.fights.get(encounter)?.view.effects ?? [];
  const actors = await Promise.all(all.map((effect) => actorOf(effect, encounter)));
  // One that reached its sheet while the service was away has only to be acknowledged.
  const due = all.filter((one, at) => isDue(one, all) || isOnSheet(one, encounter, actors[at])).slice(0, BATCH);
  if (!due.length) return;
  const skipped = [];
  for (const effect of due) {
    // A game system or another module may refuse the update. A retry would fail too, so the referee is notified.
    const applied = await applyEffect(state, effect, encounter).catch((error) => {
      console.error(error);
      notify(t("Notice.NotApplied", { text: effect.text }));
    });
    if (!applied) skipped.push(effect.id);
  }
  // The service tells its own wounds from others by the effects that are still unacknowledged.
  const sync = state.sync.encounters.get(encounter);
  if (sync) await sendRoster(state, encounter, sync);
  await sendOrNotify(state, encounter, { type: "acknowledge", args: { effects: due.map(({ id }) => id), skipped } });
}

/**
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 */
async function actorOf(effect, encounter) {
  const combatant = combatOf(encounter)?.combatants.get(effect.combatant);
  return combatant ? combatant.actor : /** @type {Actor | null} */ (await fromUuid(effect.character));
}

/**
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 * @returns {Promise<boolean>} Whether Foundry now shows what it can of the effect.
 */
async function applyEffect(state, effect, encounter) {
  const combatant = combatOf(encounter)?.combatants.get(effect.combatant);
  const actor = await actorOf(effect, encounter);
  switch (effect.kind) {
    case "condition":
    case "condition-ended":
      return !effect.status || setStatus(actor, effect.status, { active: effect.kind === "condition" });
    case "defeated":
      return setDefeated(combatant, actor, true);
    case "revived":
      // A wound that was taken back may not have been the only one that felled them.
      return hitPointsOf(state, actor) > 0 && setDefeated(combatant, actor, false);
    case "damage":
    case "heal":
    case "spell-cast":
    case "spell-lost":
    case "spell-restored":
      return changeCount(state, effect, encounter, actor);
    default:
      return true;
  }
}
