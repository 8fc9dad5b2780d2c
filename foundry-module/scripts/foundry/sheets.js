// Copies the fields that the game system's map lists. The service interprets them.

import { table } from "./table.js";

const MAX_DEPTH = 8;
const MAX_ITEMS = 1000;

export function systemMap() {
  return table.catalogue?.systems[game.system.id];
}

/** The referee's own field comes first, and keeps the system's floor if it is the same. */
export function hitPointsField() {
  const own = game.settings.get("roundcaller", "sheetMap").hit_points;
  const shipped = systemMap()?.hit_points;
  return own && own !== shipped?.path ? { path: own } : shipped;
}

/**
 * @param {Actor | null} actor
 * @returns {number} NaN for a blank
 */
export function hitPointsOf(actor) {
  const field = hitPointsField();
  return Number.parseFloat(String(actor && field && foundry.utils.getProperty(actor, field.path)));
}

/** How the service is to read sheets, as arguments of `roster`. */
export function sheetSetting() {
  const shipped = systemMap();
  const own = game.settings.get("roundcaller", "sheetMap");
  const facts = Object.entries(own.facts).filter(([name]) => table.catalogue?.facts[name]);
  return {
    system: shipped ? game.system.id : null,
    map: facts.length ? { facts: Object.fromEntries(facts) } : null,
    ascending_ac: shipped?.ac_setting ? Boolean(systemSetting(shipped.ac_setting.split(".")[1])) : undefined,
  };
}

/**
 * Undefined if this version of the system has no such setting.
 * @param {string} key
 * @returns {unknown}
 */
export function systemSetting(key) {
  const [namespace, name] = /** @type {["core", "time"]} */ ([game.system.id, key]);
  return game.settings.settings.has(`${namespace}.${name}`) ? game.settings.get(namespace, name) : undefined;
}

/** @param {Actor | null} actor */
export function copySheet(actor) {
  const { paths = [], items = {} } = systemMap() ?? {};
  const listed = [...paths, ...Object.values(game.settings.get("roundcaller", "sheetMap").facts)];
  if (!actor || !listed.length) return null;
  const carried = actor.items.filter((item) => item.type in items).slice(0, MAX_ITEMS);
  return {
    ...copyFields(actor, listed),
    items: carried.map((item) => ({ _id: item.id, name: item.name, ...copyFields(item, items[item.type]) })),
  };
}

/**
 * Each leaf is read by itself: live sheets keep values behind getters, which JSON would lose.
 * @param {Actor | Item} document
 * @param {string[]} paths
 */
function copyFields(document, paths) {
  const copy = { type: document.type, system: {} };
  for (const path of paths) {
    const value = foundry.utils.getProperty(document, path);
    if (value !== undefined) foundry.utils.setProperty(copy, path, value instanceof Set ? [...value] : value);
  }
  return copy;
}

/**
 * Every text, number and tick on a live sheet, by path, for the referee to choose from.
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
