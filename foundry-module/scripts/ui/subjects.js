// Works out whom a button is for, where its command can be for several combatants.

/** @import { ViewModel } from "./view-model.js" */

/**
 * Returns the combatant, or the part of its group that the command is meant for.
 * @param {ViewModel} model
 * @param {string} command
 * @param {string} id
 */
export function groupFor(model, command, id) {
  const { group, subject } = model.catalogue.commands[command];
  if (!subject) return [];
  const { combatants, active, yet_to_act = active } = model.view;
  const groupOf = (/** @type {string} */ one) => {
    const { side, group, owners } = combatants[one];
    return model.referee ? JSON.stringify([side, owners ?? group]) : "";
  };
  const isReady = (/** @type {string} */ one) =>
    yet_to_act.includes(id) && yet_to_act.includes(one) && !combatants[one].hidden;
  const others = (model.offer(command)?.combatants ?? []).filter(
    (one) =>
      group &&
      one in combatants &&
      !combatants[one].out &&
      groupOf(one) === groupOf(id) &&
      (group === "all" || isReady(one)),
  );
  return [...new Set([id, ...others])];
}

/**
 * Returns whom a form should open for: the selected tokens if there are several, and otherwise as `groupFor`.
 * @param {ViewModel} model
 * @param {string} command
 * @param {string} id
 */
export function subjectsFor(model, command, id) {
  const selected =
    model.env.selected?.().filter((one) => one in model.view.combatants && model.offer(command, one)) ?? [];
  return selected.length > 1 ? selected : groupFor(model, command, id);
}

/**
 * Returns the field in which a form's subjects are chosen, with its options, if there is a choice.
 * @param {ViewModel} model
 * @param {string} command
 * @param {string[]} ids
 */
export function subjectChoice(model, command, ids) {
  const { combatants } = model.view;
  const isAlly = (/** @type {string} */ one) => Number(combatants[one].side === combatants[ids[0]]?.side);
  const able = [...new Set([...ids, ...(model.offer(command)?.combatants ?? [])])]
    .filter((one) => one in combatants)
    .sort((a, b) => isAlly(b) - isAlly(a));
  if (model.catalogue.commands[command].subject !== "combatants" || able.length < 2) return undefined;
  /** @type {Protocol.Field} */
  const field = { name: "combatants", label: model.t("Form.Who"), type: "combatants", referee: false, required: true };
  return { field, able };
}
