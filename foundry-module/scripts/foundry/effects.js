// Writes results to sheets. An effect's id is recorded by the update that applies it, so it is applied once.

import { t } from "../ui/text.js";
import { OUR_WRITE } from "./encounters.js";
import { notify } from "./notices.js";
import { hitPointsField, hitPointsOf, systemMap } from "./sheets.js";

/** How many effects a sheet remembers, and so how far back Undo can restore it. */
const REMEMBERED = 200;

/** @typedef {{ document: Actor | Item, path: string, by: number }} Change */

/** @param {RC.Effect} effect */
export function awaitsConfirmation({ kind, reverses }) {
  const asks = game.settings.get("roundcaller", "damage") === "confirm";
  return asks && kind === "damage" && !reverses && Boolean(hitPointsField());
}

/**
 * @param {RC.Effect} effect
 * @param {string} encounter
 */
export async function applyEffect(effect, encounter) {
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
  const change = effect.reverses ? undone && { ...undone, by: -undone.by } : changeFor(effect, actor, item);
  if (!change) return;
  const { document, path, by } = change;
  const applied = [...appliedTo(document), { id: `${encounter} ${effect.id}`, path, by }].slice(-REMEMBERED);
  const value = stepped(foundry.utils.getProperty(document, path), by, effect.item);
  const changes = foundry.utils.expandObject({ [path]: value, "flags.roundcaller.applied": applied });
  // A system may refuse the value, or another module the update. Trying again would fare no better.
  const updated = await /** @type {Actor} */ (document).update(changes, { ...OUR_WRITE }).catch(console.error);
  if (!updated) notify(t("Notice.NotApplied", { text: effect.text }));
}

/**
 * @param {Actor | Item} document
 * @returns {RC.Applied[]}
 */
function appliedTo(document) {
  const applied = document.flags?.roundcaller?.applied;
  return Array.isArray(applied) ? applied.filter((entry) => entry?.path?.startsWith?.("system.")) : [];
}

/**
 * `by` is what the sheet really loses, after any floor, so that Undo gives back no more.
 * @param {RC.Effect} effect
 * @param {Actor} actor
 * @param {Item | undefined} item
 * @returns {Change | undefined}
 */
function changeFor({ kind, amount = 0, text }, actor, item) {
  if (kind !== "damage") return item && kind.startsWith("spell-") ? spend(actor, item) : undefined;
  const field = hitPointsField();
  if (!field || game.settings.get("roundcaller", "damage") === "off") return;
  const present = hitPointsOf(actor);
  if (Number.isNaN(present)) return void notify(t("Notice.NoHitPoints", { text }));
  const floor = Math.min(present, field.min ?? Number.NEGATIVE_INFINITY);
  return { document: actor, path: field.path, by: Math.max(present - amount, floor) - present };
}

/**
 * @param {Actor} actor
 * @param {Item} spell
 * @returns {Change | undefined}
 */
function spend(actor, spell) {
  const { item_path, step = 0, lists = [] } = systemMap()?.spend ?? {};
  if (item_path) {
    const left = Number(foundry.utils.getProperty(spell, item_path)) || 0;
    return left + step >= 0 ? { document: spell, path: item_path, by: step } : undefined;
  }
  const path = lists.find((list) => [foundry.utils.getProperty(actor, list)].flat().includes(spell.id));
  return path ? { document: actor, path, by: -1 } : undefined;
}

/**
 * A number moves by `by`, staying text if it was; a list of memorized spells gains or loses one copy.
 * @param {unknown} present
 * @param {number} by
 * @param {string} [item]
 */
function stepped(present, by, item) {
  if (Array.isArray(present)) return by > 0 ? [...present, item] : present.toSpliced(present.indexOf(item), 1);
  const value = (Number.parseFloat(String(present)) || 0) + by;
  return typeof present === "string" ? String(value) : value;
}
