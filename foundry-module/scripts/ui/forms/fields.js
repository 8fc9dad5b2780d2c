import { el, labelled, select } from "../kit/dom.js";
import { holds } from "../kit/view-model.js";
import { drawList, isList, tickedIn } from "./list-field.js";

/** @import { ViewModel } from "../kit/view-model.js" */
/** @import { Translate } from "../kit/text.js" */

/** @typedef {[value: string, label: string]} Option */

/**
 * Returns the fields of a command that the variants allow this user, and that have something to choose from.
 * @param {ViewModel} model
 * @param {string} command
 * @param {string} id
 * @param {string[]} [actions] What is declared, when declaring.
 */
export function fieldsOf(model, command, id, actions) {
  const who = model.view.combatants[id];
  return model.catalogue.commands[command].fields.filter(
    (field) =>
      holds(field.when, model.view.variants) &&
      (model.referee || !field.referee) &&
      (!actions || actions.some((action) => field.actions?.includes(action))) &&
      !(field.undeclared && field.name in (who?.declaration ?? {})) &&
      (!["spell", "weapon"].includes(field.type) || optionsOf(model, field, id)?.length),
  );
}

/**
 * Returns the kinds of roll whose faces this user may enter for a command, leaving out those that the rules never make.
 * @param {ViewModel} model
 * @param {string} command
 */
export function diceOf({ catalogue, referee, view }, command) {
  const { dice, dice_when } = catalogue.commands[command];
  return referee ? dice.filter((kind) => holds(dice_when?.[kind], view.variants)) : [];
}

/**
 * Returns the options of a field that has any, and undefined for any other field.
 * @param {ViewModel} model
 * @param {Protocol.Field} field
 * @param {string} id
 * @returns {Option[] | undefined}
 */
export function optionsOf(model, field, id) {
  const { combatants } = model.view;
  const who = combatants[id];
  const fighters = () => Object.keys(combatants).filter((one) => combatants[one].count === undefined);
  const others = () => fighters().filter((other) => other !== id && !combatants[other].out);
  const isAlly = (/** @type {string} */ other) => combatants[other].side === who?.side;
  const place = (/** @type {string} */ other) => 2 * Number(isAlly(other)) + Number(Boolean(combatants[other].hidden));
  // These options arrive with the odds.
  if (field.options_from) return [];
  switch (field.type) {
    case "choice":
      return Object.entries(field.choices ?? {}).filter(([value]) =>
        holds(field.choices_when?.[value], model.view.variants),
      );
    case "spell":
      return who.spells?.map((spell) => [spell.id, spell.name]) ?? [];
    case "weapon":
      return who.weapons?.map((weapon) => [weapon.id, weapon.name]) ?? [];
    case "combatant":
      return combatantOptions(
        model,
        others().sort((a, b) => place(a) - place(b)),
      );
    case "combatants":
      // The fallen are listed too, and marked, since they can be healed.
      return combatantOptions(
        model,
        fighters().sort(
          (a, b) => Number(Boolean(combatants[a].out)) - Number(Boolean(combatants[b].out)) || place(a) - place(b),
        ),
      ).map(([one, name]) => [one, combatants[one].out ? model.t("Form.Out", { name }) : name]);
    case "actions":
      return model.declarations.flatMap(({ action, label }) => (field.choices?.[action] ? [[action, label]] : []));
    case "ally":
      return combatantOptions(model, others().filter(isAlly));
  }
}

/**
 * Returns an option for each combatant. The hidden are marked.
 * @param {ViewModel} model
 * @param {string[]} ids
 * @returns {Option[]}
 */
export function combatantOptions(model, ids) {
  return ids.map((id) => {
    const { name, hidden } = model.view.combatants[id];
    return [id, hidden ? model.t("Form.Hidden", { name }) : name];
  });
}

/**
 * @param {Translate} t
 * @param {Protocol.Field} field
 * @param {Option[] | undefined} options
 * @param {unknown} value
 */
export function drawField(t, field, options, value) {
  const { name, label, type, required } = field;
  if (isList(field)) return drawList(t, field, options ?? [], [value ?? []].flat().map(String));
  if (type === "boolean") {
    const box = el("input", { type: "checkbox", name, checked: Boolean(value) });
    box.indeterminate = value === null && Boolean(field.fact);
    return el("label", { class: "rc-check" }, box, label);
  }
  /** @type {Option[]} */
  const blank = required ? [] : [["", t(type === "weapon" && !field.cleared_by ? "Form.InHand" : "Form.None")]];
  const kind =
    type === "integer" ? { type: "number", step: 1, min: field.min, max: field.max } : { type: "text", maxlength: 200 };
  const control = options
    ? select([...blank, ...options], String(value ?? ""), { name, required })
    : el("input", { ...kind, name, required, value });
  return labelled(label, control);
}

/**
 * Reads a form's fields as a command's arguments. Blank fields are left out.
 * An unticked box is sent as false wherever leaving it out could mean true.
 * @param {HTMLFormElement} form
 * @param {Protocol.Field[]} fields
 */
export function readFields(form, fields) {
  /** @type {RC.Args} */
  const args = {};
  for (const { name, type, required, fact } of fields) {
    if (isList({ type })) {
      const ticked = tickedIn(form, name);
      if (ticked.length) args[name] = ticked;
      continue;
    }
    const control = /** @type {HTMLInputElement | null} */ (form.querySelector(`[name="${name}"]`));
    const typed = type === "boolean" ? control?.checked : control?.value.trim();
    const meansNo = type === "boolean" && !control?.indeterminate && (required || fact || control?.defaultChecked);
    if (!typed && !meansNo) continue;
    const value = type === "integer" ? Number(typed) : typed;
    const [group, member] = name.split(".");
    args[group] = member ? { .../** @type {object} */ (args[group]), [member]: value } : value;
  }
  return args;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {unknown} value
 */
export function setField(form, name, value) {
  const control = /** @type {HTMLInputElement | null} */ (form.querySelector(`[name="${name}"]`));
  if (control?.type === "checkbox") Object.assign(control, { checked: Boolean(value), indeterminate: value === null });
  else if (control) control.value = String(value ?? "");
}

/**
 * Draws the box in which the faces of one kind of roll are entered.
 * @param {string} kind
 * @param {string} label
 */
export function drawDiceField(kind, label) {
  const input = el("input", { type: "text", "data-dice": kind, inputmode: "numeric", pattern: "[\\d\\s,+]*" });
  return labelled(label, input);
}

/**
 * Reads the faces of real dice that were typed into a form, or returns undefined if there are none.
 * @param {HTMLElement} form
 */
export function readDice(form) {
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-dice]")]);
  const entered = inputs.flatMap((input) => {
    const faces = input.value.match(/\d+/g)?.map(Number);
    return faces ? [/** @type {const} */ ([String(input.dataset.dice), faces])] : [];
  });
  return entered.length ? Object.fromEntries(entered) : undefined;
}
