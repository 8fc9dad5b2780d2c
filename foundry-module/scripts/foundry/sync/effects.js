// Applies the service's effects to sheets. The same update records the effect's id, so none is applied twice.

import { OUR_WRITE } from "../state/encounters.js";
import { notify } from "../state/notices.js";
import { t } from "../state/text.js";
import { sendOrNotify } from "./commands.js";
import { hitPointsField, hitPointsOf, systemMap } from "./sheets.js";

/** @import { ModuleState } from "../state/state.js" */

/** How many effects a sheet remembers, and so how far back Undo can restore it. */
const REMEMBERED = 200;

/** @typedef {{ document: Actor | Item, path: string, by: number }} Change */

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
  const due = state.fights.get(encounter)?.view.effects?.filter(isDue) ?? [];
  for (const effect of due) await applyEffect(state, effect, encounter);
  const effects = due.map(({ id }) => id);
  if (effects.length) await sendOrNotify(state, encounter, { type: "acknowledge", args: { effects } });
}

/**
 * Applies one effect, unless the sheet has it already. One that reverses another gives back what that one took.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 */
async function applyEffect(state, effect, encounter) {
  const actor = /** @type {Actor | null} */ (await fromUuid(effect.character));
  if (!actor) return;
  const item = actor.items.get(effect.item ?? "");
  /** @type {(id: string) => Change | undefined} */
  const recorded = (id) =>
    (item ? [actor, item] : [actor])
      .flatMap((document) => appliedTo(document).map((entry) => ({ ...entry, document })))
      .find((entry) => entry.id === `${encounter} ${id}`);
  if (recorded(effect.id)) return;

  const undone = effect.reverses ? recorded(effect.reverses) : undefined;
  const change = effect.reverses ? undone && { ...undone, by: -undone.by } : changeFor(state, effect, actor, item);
  if (!change) return;
  const { document, path, by } = change;
  const applied = [...appliedTo(document), { id: `${encounter} ${effect.id}`, path, by }].slice(-REMEMBERED);
  const value = stepped(foundry.utils.getProperty(document, path), by, effect.item);
  const changes = foundry.utils.expandObject({ [path]: value, "flags.roundcaller.applied": applied });
  // A game system or another module may refuse the update. A retry would fail too, so the referee is notified.
  const updated = await /** @type {Actor} */ (document).update(changes, { ...OUR_WRITE }).catch(console.error);
  if (!updated) notify(t("Notice.NotApplied", { text: effect.text }));
}

/**
 * Returns the effects recorded on a document. Its owner can edit them, so paths outside `system` are ignored.
 * @param {Actor | Item} document
 * @returns {RC.Applied[]}
 */
function appliedTo(document) {
  const applied = document.flags?.roundcaller?.applied;
  return Array.isArray(applied) ? applied.filter((entry) => entry?.path?.startsWith?.("system.")) : [];
}

/**
 * Returns the change that an effect makes, if any.
 * `by` is what the sheet really loses after any floor, so that Undo gives back no more than that.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {Actor} actor
 * @param {Item | undefined} item
 * @returns {Change | undefined}
 */
function changeFor(state, { kind, amount = 0, text }, actor, item) {
  if (kind !== "damage") return item && kind.startsWith("spell-") ? spend(state, actor, item) : undefined;
  const field = hitPointsField(state);
  if (!field || game.settings.get("roundcaller", "damage") === "off") return;
  const present = hitPointsOf(state, actor);
  if (Number.isNaN(present)) return void notify(t("Notice.NoHitPoints", { text }));
  const floor = Math.min(present, field.min ?? Number.NEGATIVE_INFINITY);
  return { document: actor, path: field.path, by: Math.max(present - amount, floor) - present };
}

/**
 * Returns the change that spends one use of a spell, if it has one left.
 * @param {ModuleState} state
 * @param {Actor} actor
 * @param {Item} spell
 * @returns {Change | undefined}
 */
function spend(state, actor, spell) {
  const { item_path, step = 0, lists = [] } = systemMap(state)?.spend ?? {};
  if (item_path) {
    const left = Number(foundry.utils.getProperty(spell, item_path)) || 0;
    return left + step >= 0 ? { document: spell, path: item_path, by: step } : undefined;
  }
  const path = lists.find((list) => [foundry.utils.getProperty(actor, list)].flat().includes(spell.id));
  return path ? { document: actor, path, by: -1 } : undefined;
}

/**
 * Returns a field's value after a change. A number moves by `by`, and stays a string if it was one.
 * A list of memorized spells gains or loses one copy of `item`.
 * @param {unknown} present
 * @param {number} by
 * @param {string} [item]
 */
function stepped(present, by, item) {
  if (Array.isArray(present)) return by > 0 ? [...present, item] : present.toSpliced(present.indexOf(item), 1);
  const value = (Number.parseFloat(String(present)) || 0) + by;
  return typeof present === "string" ? String(value) : value;
}
