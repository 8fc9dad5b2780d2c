import { el, select } from "./dom.js";
import { holds } from "./view-model.js";

/** @import { ViewModel } from "./view-model.js" */
/** @import { Translate } from "./text.js" */

/** @typedef {[value: string, label: string]} Option */

/**
 * Returns the fields of a command that the variants allow this user, and that have something to choose from.
 * @param {ViewModel} model
 * @param {string} command
 * @param {string} id
 * @param {string} [action] The declaration, when declaring.
 */
export function fieldsOf(model, command, id, action) {
  const who = model.view.combatants[id];
  return model.catalogue.commands[command].fields.filter(
    (field) =>
      holds(field.when, model.view.variants) &&
      (model.referee || !field.referee) &&
      (!action || field.actions?.includes(action)) &&
      !(field.undeclared && who?.declaration) &&
      (!["spell", "weapon"].includes(field.type) || optionsOf(model, field, id)?.length),
  );
}

/**
 * Returns the options of a field that is a select, and undefined for any other field.
 * @param {ViewModel} model
 * @param {Protocol.Field} field
 * @param {string} id
 * @returns {Option[] | undefined}
 */
export function optionsOf(model, field, id) {
  const { combatants } = model.view;
  const who = combatants[id];
  const others = () => Object.keys(combatants).filter((other) => other !== id && !combatants[other].out);
  const isAlly = (/** @type {string} */ other) => combatants[other].side === who.side;
  // These options arrive with the odds.
  if (field.options_from) return [];
  switch (field.type) {
    case "choice":
      return Object.entries(field.choices ?? {});
    case "spell":
      return who.spells?.map((spell) => [spell.id, spell.name]) ?? [];
    case "weapon":
      return who.weapons?.map((weapon) => [weapon.id, weapon.name]) ?? [];
    case "combatant":
      return combatantOptions(
        model,
        others().sort((a, b) => Number(isAlly(a)) - Number(isAlly(b))),
      );
    case "ally":
      return combatantOptions(model, others().filter(isAlly));
  }
}

/**
 * Returns an option for each combatant. Those who share a name are numbered.
 * @param {ViewModel} model
 * @param {string[]} ids
 * @returns {Option[]}
 */
export function combatantOptions(model, ids) {
  const byName = Map.groupBy(Object.keys(model.view.combatants), (id) => model.name(id));
  return ids.map((id) => {
    const namesakes = byName.get(model.name(id)) ?? [];
    return [id, namesakes.length > 1 ? `${model.name(id)} (${namesakes.indexOf(id) + 1})` : model.name(id)];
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
  if (type === "boolean") {
    return el("label", { class: "rc-check" }, el("input", { type: "checkbox", name, checked: Boolean(value) }), label);
  }
  /** @type {Option[]} */
  const blank = required || type === "weapon" ? [] : [["", t("Form.None")]];
  const kind =
    type === "integer" ? { type: "number", step: 1, min: field.min, max: field.max } : { type: "text", maxlength: 200 };
  const control = options
    ? select([...blank, ...options], String(value ?? ""), { name, required })
    : el("input", { ...kind, name, required, value });
  return el("label", { class: "rc-field" }, el("span", {}, label), control);
}

/**
 * Reads a form's fields as a command's arguments. Blank fields are left out.
 * @param {HTMLFormElement} form
 * @param {Protocol.Field[]} fields
 */
export function readFields(form, fields) {
  /** @type {RC.Args} */
  const args = {};
  for (const { name, type, required } of fields) {
    const control = /** @type {HTMLInputElement | null} */ (form.querySelector(`[name="${name}"]`));
    const typed = type === "boolean" ? control?.checked : control?.value.trim();
    if (!typed && !(required && type === "boolean")) continue;
    const value = type === "integer" ? Number(typed) : typed;
    const [group, member] = name.split(".");
    args[group] = member ? { .../** @type {object} */ (args[group]), [member]: value } : value;
  }
  return args;
}

/**
 * Draws the box in which the faces of one kind of roll are entered.
 * @param {string} kind
 * @param {string} label
 */
export function drawDiceField(kind, label) {
  const input = el("input", { type: "text", "data-dice": kind, inputmode: "numeric", pattern: "[\\d\\s,+]*" });
  return el("label", { class: "rc-field" }, el("span", {}, label), input);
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
