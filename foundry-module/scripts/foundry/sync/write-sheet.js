// Changes hit points and prepared spells on sheets. The same update records the effect's id, so none counts twice.

import { OUR_WRITE } from "../state/encounters.js";
import { notify, notifyOnce } from "../state/notices.js";
import { t } from "../state/text.js";
import { hitPointsField, hitPointsOf, maximumOf, systemMap } from "./sheets.js";

/** @import { ModuleState } from "../state/state.js" */

/** A sheet remembers this many of its latest wounds, so that each of its fights hears of them. */
const WOUNDS_REMEMBERED = 10;
/** It remembers this many spells, and so Undo can give that many back. */
const SPELLS_REMEMBERED = 50;
/** An effect is recorded under its encounter's id and its own. */
const RECORDED_ID = /^([\w.-]{1,128}) ([\w.-]{1,128})$/;

/** @typedef {{ effect: Protocol.Effect, path: string, by: number, also?: RC.Applied["also"] }} Change */
/** @typedef {{ tab: string, after?: string }} Stamp Which tab made an update, and the record that it follows. */

/**
 * Applies wounds and cures to one sheet in one write, but none that it has had already.
 * @param {ModuleState} state
 * @param {Protocol.Effect[]} effects
 * @param {string} encounter
 * @param {Actor | null} actor
 * @returns {Promise<Protocol.Effect[]>} Those that the sheet has now had.
 */
export async function changeHitPoints(state, effects, encounter, actor) {
  /** @type {Change[]} */
  const changes = [];
  const had = effects.filter((one) => isOnSheet(one, encounter, actor));
  for (const effect of effects.filter((one) => !had.includes(one))) {
    const change = hitPointChange(state, effect, actor, hitPointsOf(state, actor) + sum(changes));
    if (!change || !actor) continue;
    // A wound that is dealt anew is reversed twice, and only the first of those gives back what it took.
    const isGivenBack = changes.some((one) => one.effect.reverses === effect.reverses);
    const undone = isGivenBack ? undefined : recordOf(actor, encounter, effect.reverses);
    changes.push({ ...change, also: effect.overflow ? overflowOf(state, effect, actor, changes, undone) : undefined });
  }
  if (actor && changes.length) await changeAndRecord(state, actor, changes, encounter);
  return [...had, ...changes.map(({ effect }) => effect)];
}

/**
 * Spends a spell or gives it back, unless the sheet has had that already.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 * @param {Actor | null} actor
 * @returns {Promise<boolean>} Whether the sheet is now as the effect says.
 */
export async function changeSpell(state, effect, encounter, actor) {
  const item = actor?.items.get(effect.item ?? "");
  const documents = [actor ?? [], item ?? []].flat();
  if (documents.some((one) => recordOf(one, encounter, effect.id))) return true;
  if (effect.kind === "spell-restored") {
    for (const document of documents) {
      const spent = recordOf(document, encounter, effect.reverses);
      if (spent) await changeAndRecord(state, document, [{ effect, path: spent.path, by: -spent.by }], encounter);
    }
    return true;
  }
  const use = actor && item && spend(state, actor, item);
  if (use) await changeAndRecord(state, use.document, [{ effect, path: use.path, by: use.by }], encounter);
  return Boolean(use);
}

/**
 * Returns what damage past 0 hit points takes off strength, or what Undo gives back of that.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {Actor} actor
 * @param {Change[]} earlier The changes before it in the same write.
 * @param {RC.Applied} [undone] The record of the wound that is taken back.
 */
function overflowOf(state, { overflow = 0, reverses }, actor, earlier, undone) {
  const path = hitPointsField(state, actor)?.overflow;
  if (!path) return;
  const left = numberIn(foundry.utils.getProperty(actor, path)) + sum(earlier.flatMap(({ also }) => also ?? []));
  return { path, by: reverses ? -numberIn(undone?.also?.by ?? -overflow) : -Math.max(0, Math.min(overflow, left)) };
}

/**
 * Returns the latest wounds and cures that an actor's sheet has taken, as the roster lists them.
 * @param {ModuleState} state
 * @param {Actor | null} actor
 */
export function woundsOn(state, actor) {
  const wounds = actor ? appliedTo(actor).filter(({ path }) => path === hitPointsField(state, actor)?.path) : [];
  return wounds.slice(-1000).flatMap(({ id, by }) => {
    const [, encounter, effect] = String(id).match(RECORDED_ID) ?? [];
    return effect && Math.abs(by) < 1e9 ? [{ id: effect, encounter, amount: -Math.round(by) }] : [];
  });
}

/**
 * Returns whether an actor's sheet records that it has had an effect.
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 * @param {Actor | null} actor
 */
export function isOnSheet(effect, encounter, actor) {
  return Boolean(actor && recordOf(actor, encounter, effect.id));
}

/**
 * @param {Actor | Item} document
 * @param {string} encounter
 * @param {string} [effect] An effect's id.
 */
function recordOf(document, encounter, effect) {
  return appliedTo(document).find(({ id }) => id === `${encounter} ${effect}`);
}

/**
 * Makes changes to one field and records them. If the sheet stops short at a limit of its own, the record is put right.
 * @param {ModuleState} state
 * @param {Actor | Item} document
 * @param {Change[]} changes
 * @param {string} encounter
 */
async function changeAndRecord(state, document, changes, encounter) {
  const undone = changes.map(({ effect }) => `${encounter} ${effect.reverses}`);
  const earlier = worthKeeping(state, document).filter(({ id }) => !undone.includes(id));
  let after = appliedTo(document).at(-1)?.id;
  const update = (/** @type {object} */ fields) => {
    const records = changes.map(({ effect, path, by, also }) => ({
      id: `${encounter} ${effect.id}`,
      path,
      by,
      ...(also && { also }),
    }));
    const data = foundry.utils.expandObject({ ...fields, "flags.roundcaller.applied": [...earlier, ...records] });
    /** @type {Stamp} */
    const roundcallerStamp = { tab: state.relay.tabId, after };
    after = records.at(-1)?.id;
    return /** @type {Actor} */ (document).update(data, /** @type {object} */ ({ ...OUR_WRITE, roundcallerStamp }));
  };
  const [{ path, effect }] = changes;
  const [before, by] = [foundry.utils.getProperty(document, path), sum(changes)];
  const fields = { [path]: stepped(before, by, effect.item) };
  const others = changes.flatMap(({ also }) => also ?? []);
  if (others.length) fields[others[0].path] = stepped(foundry.utils.getProperty(document, others[0].path), sum(others));
  if (!(await update(fields))) throw new Error("The update was refused.");
  const moved = numberIn(foundry.utils.getProperty(document, path)) - numberIn(before);
  if (Array.isArray(before) || !(moved / by >= 0 && moved / by < 1)) return;
  // The last changes are those that met the limit.
  let short = Math.abs(by - moved);
  for (const change of changes.filter((one) => one.by * by > 0).reverse()) {
    const lost = Math.min(short, Math.abs(change.by));
    change.by -= lost * Math.sign(by);
    short -= lost;
  }
  await update({});
}

/**
 * Returns a document's latest records, and any that the service has yet to hear of.
 * @param {ModuleState} state
 * @param {Actor | Item} document
 */
function worthKeeping(state, document) {
  const all = appliedTo(document);
  const field = hitPointsField(state, document.documentName === "Actor" ? /** @type {Actor} */ (document) : null);
  const wounds = all.filter(({ path }) => path === field?.path);
  const spells = all.filter((one) => !wounds.includes(one));
  const latest = [...wounds.slice(1 - WOUNDS_REMEMBERED), ...spells.slice(1 - SPELLS_REMEMBERED)];
  const unheard = [...state.fights].flatMap(([encounter, { view }]) =>
    (view.effects ?? []).map(({ id }) => `${encounter} ${id}`),
  );
  return all.filter((one) => latest.includes(one) || unheard.includes(one.id));
}

/**
 * Returns the effects recorded on a document. Its owner can edit them, so paths outside `system` are ignored.
 * @param {Pick<Actor | Item, "flags">} document
 * @returns {RC.Applied[]}
 */
export function appliedTo(document) {
  const applied = document.flags?.roundcaller?.applied;
  return Array.isArray(applied) ? applied.filter((entry) => entry?.path?.startsWith?.("system.")) : [];
}

/**
 * Returns the change that damage or healing makes, within the sheet's limits. If there can be none, the referee is told.
 * What Undo takes back is exact, since the service knows what the sheet lost.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {Actor | null} actor
 * @param {number} present Its hit points before this.
 * @returns {Change | undefined}
 */
function hitPointChange(state, effect, actor, present) {
  const { kind, amount = 0, text, reverses, overflow, passes_min } = effect;
  if (!reverses && game.settings.get("roundcaller", "damage") === "off") return;
  const field = hitPointsField(state, actor);
  if (!field) return void notifyOnce(state, t("Notice.NoField"));
  if (!actor || Number.isNaN(present)) return void notify(t("Notice.NoHitPoints", { text }));
  if (reverses) return { effect, path: field.path, by: kind === "heal" ? amount : -amount };
  if (kind === "heal") {
    const maximum = maximumOf(state, actor);
    if (Number.isNaN(maximum)) notify(t("Notice.NoMaximum", { text }));
    const room = Number.isNaN(maximum) ? amount : Math.max(0, maximum - present);
    return { effect, path: field.path, by: Math.min(amount, room) };
  }
  const least = passes_min ? undefined : field.min;
  const floor = Math.min(present, overflow ? 0 : (least ?? Number.NEGATIVE_INFINITY));
  return { effect, path: field.path, by: Math.max(present - amount, floor) - present };
}

/**
 * Returns the change that spends one use of a spell, if it has one left.
 * @param {ModuleState} state
 * @param {Actor} actor
 * @param {Item} spell
 * @returns {{ document: Actor | Item, path: string, by: number } | undefined}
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
  return typeof present === "string" ? String(numberIn(present) + by) : numberIn(present) + by;
}

/** @param {unknown} value */
function numberIn(value) {
  return Number.parseFloat(String(value)) || 0;
}

/** @param {{ by: number }[]} changes */
function sum(changes) {
  return changes.reduce((total, { by }) => total + by, 0);
}
