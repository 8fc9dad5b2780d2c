// Works out what a form shows when it opens, so that nothing that was declared is forgotten.

import { followsTargets } from "./targeting.js";

/** @import { ViewModel } from "../kit/view-model.js" */

/**
 * Returns each field's first value, by the field's name. Where several combatants differ, it is null.
 * @param {ViewModel} model
 * @param {import("./form.js").FormRequest} formRequest
 * @returns {RC.Args}
 */
export function startingValues(model, { command, ids, given = {} }) {
  const each = ids.map((id) => valuesFor(model, command, id));
  const shared = Object.keys(Object.assign({}, ...each)).map((name) => {
    const alike = new Set(each.map((values) => JSON.stringify(values[name]))).size === 1;
    return [name, alike ? each[0][name] : null];
  });
  // A token that the user has targeted goes before a target that is remembered, such as that of last round's aim.
  const targeted = model.env.targets?.some((id) => id in model.view.combatants && !ids.includes(id));
  const fields = targeted ? model.catalogue.commands[command].fields : [];
  const fromMap = fields.filter((field) => field.type === "combatant" && followsTargets(field));
  const kept = shared.filter(([name]) => !fromMap.some((field) => field.name === name));
  return { ...Object.fromEntries(kept), ...byFieldName(given) };
}

/**
 * Returns what other fields change to once a field has a value: what the service suggests, such as a spell's own damage.
 * Whatever it suggests only for that field's other values is undefined, so that nothing is left over from them.
 * So is a field that depends on this one, until this one is back at its first value.
 * One that depends on that in turn is null, which leaves it to the service.
 * @param {ViewModel} model
 * @param {import("./form.js").FormRequest} formRequest
 * @param {string} field
 * @param {unknown} value
 * @returns {RC.Args}
 */
export function valuesAfter(model, { command, ids }, field, value) {
  const start = startingValues(model, { command, ids });
  const clearedBy = (/** @type {string} */ other) =>
    model.catalogue.commands[command].fields.flatMap(({ name, cleared_by }) => (cleared_by === other ? [name] : []));
  const further = clearedBy(field).flatMap(clearedBy);
  const dependents = [...clearedBy(field), ...further];
  const starts = model.view.combatants[ids[0]]?.starts_from ?? {};
  const prefix = `${command}.${field}.`;
  const names = Object.entries(starts).flatMap(([key, args]) =>
    key.startsWith(prefix) ? Object.keys(byFieldName(args)) : [],
  );
  const suggested = byFieldName(starts[`${prefix}${value}`] ?? (value ? {} : (starts[command] ?? {})));
  const isBack = value === (start[field] ?? "");
  const changed = [...names, ...dependents].filter((name) => name !== field);
  const next = (/** @type {string} */ name) => (further.includes(name) ? null : suggested[name]);
  return Object.fromEntries(
    changed.map((name) => [name, isBack && dependents.includes(name) ? start[name] : next(name)]),
  );
}

/**
 * @param {ViewModel} model
 * @param {string} command
 * @param {string} id
 * @returns {RC.Args}
 */
function valuesFor(model, command, id) {
  const { facts, declaration, starts_from } = model.view.combatants[id] ?? {};
  const known = model.catalogue.commands[command].fields.flatMap(({ name, fact }) =>
    fact ? [[name, facts?.[fact] ?? model.catalogue.facts[fact]?.default]] : [],
  );
  const declared = command === "declare" ? declaration : undefined;
  return { ...Object.fromEntries(known), ...byFieldName({ ...declared, ...starts_from?.[command] }) };
}

/**
 * Turns arguments such as `{ facts: { speed: 1 } }` into the values of fields, such as `facts.speed`.
 * @param {RC.Args} args
 * @returns {RC.Args}
 */
function byFieldName(args) {
  const entries = Object.entries(args).flatMap(([name, value]) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.entries(value).map(([member, one]) => [`${name}.${member}`, one])
      : [[name, value]],
  );
  return Object.fromEntries(entries);
}
