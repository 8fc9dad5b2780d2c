// Reads actors' sheets. The module copies the fields that a map lists, and the service interprets them.

import { systemSetting } from "../systems/generic.js";
import { gameSystem } from "../systems/index.js";

/** @import { ModuleState } from "../state/state.js" */

const MAX_DEPTH = 8;
const MAX_ITEMS = 1000;
/** The service reads no further into a text, and a description can hold whole pictures. */
const MAX_TEXT = 6000;

/**
 * Returns the key that is this name, in any case.
 * @param {object} table
 * @param {string} name
 */
function keyLike(table, name) {
  return Object.hasOwn(table, name) ? name : Object.keys(table).find((key) => key.toLowerCase() === name.toLowerCase());
}

/**
 * Returns the id under which the service has a map of this game system, if it has one.
 * @param {ModuleState} state
 */
function mapId(state) {
  return keyLike(state.catalogue?.systems ?? {}, game.system.id);
}

/**
 * Returns the service's map of this game system's sheets, if it has one.
 * @param {ModuleState} state
 */
export function systemMap(state) {
  return state.catalogue?.systems[mapId(state) ?? ""];
}

/**
 * Returns whether the sheet's type is a monster's, and neither the sheet nor the referee has made it a retainer.
 * @param {ModuleState} state
 * @param {Actor | null} actor
 */
export function isMonster(state, actor) {
  const { monsters = [], retainer = [] } = systemMap(state) ?? {};
  if (!actor || !monsters.some((type) => type.toLowerCase() === actor.type.toLowerCase())) return false;
  const follows = game.settings.get("roundcaller", "followers")[actor.id ?? ""] !== undefined;
  return !follows && !retainer.some((path) => foundry.utils.getProperty(actor, path));
}

/**
 * Returns the field that holds hit points: the referee's choice, or else the map's.
 * If both name the same field the map's is used, because it also gives the limits.
 * @param {ModuleState} state
 * @param {Actor | null} [actor] Of several fields, the first that this actor has is used.
 * @returns {Protocol.SystemInfo["hit_points"] | undefined}
 */
export function hitPointsField(state, actor) {
  const { hit_points: first, fallbacks } = game.settings.get("roundcaller", "sheetMap");
  const shipped = systemMap(state)?.hit_points;
  const holdsNumber = (/** @type {string | undefined} */ path) => !Number.isNaN(numberAt(actor, path));
  const own = first && ([first, ...(fallbacks?.hit_points ?? []), shipped?.path].find(holdsNumber) ?? first);
  return own && own !== shipped?.path ? { path: own } : shipped;
}

/**
 * Returns an actor's hit points, or NaN if the sheet has none.
 * @param {ModuleState} state
 * @param {Actor | null} actor
 * @returns {number}
 */
export function hitPointsOf(state, actor) {
  return numberAt(actor, hitPointsField(state, actor)?.path);
}

/**
 * Returns an actor's most hit points, or NaN if the sheet has none. Unless a map says, `max` beside `value` is taken.
 * @param {ModuleState} state
 * @param {Actor} actor
 */
export function maximumOf(state, actor) {
  const field = hitPointsField(state, actor);
  const path = field?.max ?? field?.path.match(/^(.+\.)(?:value|current)$/)?.[1].concat("max");
  const maximum = numberAt(actor, path);
  return maximum > 0 ? maximum : Number.NaN;
}

/**
 * Returns the number in a field, which may hold it as text, or else NaN.
 * @param {Actor | null | undefined} actor
 * @param {string | undefined} path
 */
function numberAt(actor, path) {
  return Number.parseFloat(String(actor && path && foundry.utils.getProperty(actor, path)));
}

/**
 * Returns the arguments of the `roster` command that say how the service is to read sheets.
 * @param {ModuleState} state
 */
export function sheetConfig(state) {
  const shipped = systemMap(state);
  const own = game.settings.get("roundcaller", "sheetMap");
  const known = (table = {}) =>
    Object.fromEntries(Object.entries(table).filter(([name]) => state.catalogue?.facts[name]));
  const map = {
    facts: known(own.facts),
    fallbacks: known(own.fallbacks),
    scales: known(own.scales),
    ac_sum: own.ac_sum,
  };
  return {
    system: mapId(state) ?? null,
    // Even an empty one says that there is a game system, which must not get another game's spells.
    map: Object.keys(map.facts).length ? map : {},
    ascending_ac: shipped?.ac_setting ? Boolean(systemSetting(shipped.ac_setting.split(".")[1])) : undefined,
  };
}

/**
 * Returns the mapped fields of an actor and its items, or null if nothing is mapped.
 * @param {ModuleState} state
 * @param {Actor | null} actor
 */
export function copySheet(state, actor) {
  const { paths = [], items = {}, settings = [] } = systemMap(state) ?? {};
  const { facts = {}, fallbacks = {} } = game.settings.get("roundcaller", "sheetMap");
  const listed = [...paths, ...Object.values(facts), ...Object.values(fallbacks).flat()];
  if (!actor || !listed.length) return null;
  const pathsOn = (/** @type {Item} */ item) => items[keyLike(items, item.type) ?? ""];
  const carried = actor.items.filter((item) => Boolean(pathsOn(item))).slice(0, MAX_ITEMS);
  return {
    name: actor.name,
    ...withDerived(copyFields(actor, listed), actor),
    items: carried.map((item) => ({ _id: item.id, name: item.name, ...copyFields(item, pathsOn(item)) })),
    settings: Object.fromEntries(settings.map((name) => [name, systemSetting(name)])),
  };
}

/**
 * Adds what only the game system's code can work out. If that fails, the map falls back on the sheet's own fields.
 * @param {{ type: string, system: object }} copy
 * @param {Actor} actor
 */
function withDerived(copy, actor) {
  try {
    const derived = gameSystem().derived(actor);
    return derived ? { ...copy, system: { ...copy.system, derived } } : copy;
  } catch (error) {
    console.warn("Roundcaller cannot ask this game system about a sheet.", error);
    return copy;
  }
}

/**
 * Copies the fields at these paths one by one, because live sheets keep values behind getters that JSON would lose.
 * @param {Actor | Item} document
 * @param {string[]} paths
 */
function copyFields(document, paths) {
  const copy = { type: document.type, system: {} };
  for (const path of paths) {
    const found = foundry.utils.getProperty(document, path);
    // A cut through an emoji would leave text that the service refuses.
    const value = typeof found === "string" ? found.slice(0, MAX_TEXT).replace(/\p{Surrogate}/gu, "") : found;
    if (value !== undefined) foundry.utils.setProperty(copy, path, value instanceof Set ? [...value] : value);
  }
  return copy;
}

/**
 * Returns every string, number and boolean on a live sheet, by path, for the referee to choose from.
 * @param {Actor} actor
 */
export function fieldsOn(actor) {
  /** @type {Map<string, RC.Value>} */
  const found = new Map();
  const seen = new Set();
  /** @type {(value: unknown, path: string, depth: number) => void} */
  const visit = (value, path, depth) => {
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") found.set(path, value);
    if (!value || typeof value !== "object" || "documentName" in value || seen.has(value) || depth > MAX_DEPTH) return;
    seen.add(value);
    for (const [key, inner] of Object.entries(value)) visit(inner, `${path}.${key}`, depth + 1);
  };
  visit(actor.system, "system", 0);
  return found;
}
