// Applies the service's effects to Foundry, and tells the service which of them could not be applied.

import { combatOf } from "../state/encounters.js";
import { notify } from "../state/notices.js";
import { t } from "../state/text.js";
import { sendOrNotify } from "./commands.js";
import { changeCount } from "./counts.js";
import { sendRoster } from "./send-roster.js";
import { hitPointsField, hitPointsOf } from "./sheets.js";
import { setDefeated } from "./statuses.js";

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
 * Applies those of an encounter's effects that are due, and then acknowledges them to the service.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {(effect: Protocol.Effect) => boolean} isDue
 */
export async function applyEffects(state, encounter, isDue) {
  const due = state.fights.get(encounter)?.view.effects?.filter(isDue).slice(0, BATCH) ?? [];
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
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 * @returns {Promise<boolean>} Whether Foundry now shows what it can of the effect.
 */
async function applyEffect(state, effect, encounter) {
  const combatant = combatOf(encounter)?.combatants.get(effect.combatant);
  const actor = combatant ? combatant.actor : /** @type {Actor | null} */ (await fromUuid(effect.character));
  switch (effect.kind) {
    case "revived":
      return hitPointsOf(state, actor) > 0 && setDefeated(combatant, actor, false);
    case "damage":
    case "spell-cast":
    case "spell-lost":
    case "spell-restored":
      return changeCount(state, effect, encounter, actor);
    default:
      return true;
  }
}
