// A write on its way out: validation, the pre-hooks (which only this tab sees), and the diff.

import { request } from "../core/connection.js";
import { diffObject, expandObject, isEmpty, randomID } from "../core/utils.js";

export function collectionOf(type, parent) {
  if (type === "Actor" && parent) return new Map([[parent.actor.id, parent.actor]]);
  return parent ? parent.getEmbeddedCollection(type) : game.collections.get(type);
}

export async function createDocuments(type, data, given) {
  const options = { render: true, ...given };
  const sources = [];
  for (const entry of data) {
    const source = expandObject(entry.toObject?.() ?? entry);
    const Class = CONFIG[type].documentClass;
    const _id = options.keepId && source._id ? source._id : randomID();
    for (const field of Object.values(Class.embedded))
      for (const child of source[field] ?? []) child._id ??= randomID();
    validate(type, { ...source, _id });
    const draft = new Class({ ...source, _id: options.keepId ? _id : null }, { parent: options.parent });
    draft.prepareData();
    if (await allowed(draft, "Create", source, options)) sources.push({ ...draft.toObject(), _id });
  }
  return submit(type, "create", sources, options);
}

export async function updateDocuments(type, updates, given) {
  const options = { diff: true, recursive: true, render: true, ...given };
  const diffs = [];
  for (const entry of updates) {
    const changes = expandObject(entry);
    const target = existing(type, changes._id, options.parent);
    if (!(await allowed(target, "Update", changes, options))) continue;
    validate(type, changes);
    const diff = changesTo(target, changes, options);
    if (!isEmpty(diff)) diffs.push({ ...diff, _id: target.id });
  }
  return submit(type, "update", diffs, options);
}

export async function deleteDocuments(type, ids, given) {
  const options = { render: true, ...given };
  const doomed = [];
  for (const id of ids) if (await allowed(existing(type, id, options.parent), "Delete", options)) doomed.push(id);
  return submit(type, "delete", doomed, options);
}

function existing(type, id, parent) {
  const found = collectionOf(type, parent).get(id);
  if (!found) throw new Error(`${type} "${id}" does not exist!`);
  return found;
}

async function allowed(target, verb, ...args) {
  if ((await target[`_pre${verb}`](...args, game.user)) === false) return false;
  return args.at(-1).noHook || Hooks.call(`pre${verb}${target.documentName}`, target, ...args, game.userId);
}

function validate(type, data) {
  const { rules, embedded } = CONFIG[type].documentClass;
  const isId = (id) => typeof id === "string" && /^[A-Za-z0-9]{16}$/.test(id);
  for (const [field, passes] of Object.entries({ _id: isId, ...rules })) {
    if (data[field] === undefined || passes(data[field])) continue;
    throw new Error(`${type} validation errors: ${field} may not be ${data[field]}`);
  }
  for (const [childType, field] of Object.entries(embedded)) {
    for (const child of data[field] ?? []) validate(childType, { ...child, _id: child._id ?? null });
  }
}

function changesTo(target, changes, options) {
  const known = Object.entries(changes).filter(([key]) => key in target._source && key !== "_id");
  const diff = options.diff ? diffObject(target._source, Object.fromEntries(known)) : Object.fromEntries(known);
  for (const field of Object.values(target.constructor.embedded)) {
    const entries = (changes[field] ?? []).flatMap((entry) => {
      const child = target[field].get(entry._id);
      const inner = child ? changesTo(child, entry, options) : entry;
      return isEmpty(inner) ? [] : [{ ...inner, _id: entry._id }];
    });
    if (entries.length) diff[field] = entries;
  }
  return diff;
}

async function submit(type, action, data, { parent, ...options }) {
  if (!data.length) return [];
  parent?._preDescendantOperation(type, action, data, options);
  try {
    return await request("modify", { operation: { type, action, data, options, parent: parent?.uuid ?? null } });
  } catch (error) {
    ui.notifications?.error(error.message);
    throw error;
  }
}
