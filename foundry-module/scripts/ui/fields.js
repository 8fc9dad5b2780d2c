import { holds } from "./desk.js";
import { el, select } from "./dom.js";
import { t } from "./text.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {[value: string, label: string]} Option */

/**
 * The fields of a command that the present variants allow, and that have something to choose from.
 * @param {Desk} desk
 * @param {string} command
 * @param {string} id
 * @param {string} [action] the declaration, when declaring
 */
export function fieldsOf(desk, command, id, action) {
  const who = desk.view.combatants[id];
  return desk.catalogue.commands[command].fields.filter(
    (field) =>
      holds(field.when, desk.view.variants) &&
      (desk.referee || !field.referee) &&
      (!action || field.actions?.includes(action)) &&
      !(field.undeclared && who?.declaration) &&
      (!["spell", "weapon"].includes(field.type) || optionsOf(desk, field, id)?.length),
  );
}

/**
 * @param {Desk} desk
 * @param {RC.Field} field
 * @param {string} id
 * @returns {Option[] | undefined}
 */
export function optionsOf(desk, field, id) {
  const { combatants } = desk.view;
  const who = combatants[id];
  const others = () => Object.keys(combatants).filter((other) => other !== id && desk.isLiving(other));
  const isAlly = (/** @type {string} */ other) => combatants[other].side === who.side;
  switch (field.type) {
    case "choice":
      return Object.entries(field.choices ?? {});
    case "spell":
      return who.spells?.map((spell) => [spell.id, spell.name]) ?? [];
    case "weapon":
      return who.weapons?.map((weapon) => [weapon.id, weapon.name]) ?? [];
    case "combatant":
      return combatantOptions(
        desk,
        others().sort((a, b) => Number(isAlly(a)) - Number(isAlly(b))),
      );
    case "ally":
      return combatantOptions(desk, others().filter(isAlly));
    case "interceptor":
      return [];
  }
}

/**
 * Eight orcs of one name are told apart by a number.
 * @param {Desk} desk
 * @param {string[]} ids
 * @returns {Option[]}
 */
export function combatantOptions(desk, ids) {
  const byName = Map.groupBy(Object.keys(desk.view.combatants), (id) => desk.name(id));
  return ids.map((id) => {
    const namesakes = byName.get(desk.name(id)) ?? [];
    return [id, namesakes.length > 1 ? `${desk.name(id)} (${namesakes.indexOf(id) + 1})` : desk.name(id)];
  });
}

/**
 * @param {RC.Field} field
 * @param {Option[] | undefined} options
 * @param {unknown} value
 */
export function drawField(field, options, value) {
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
 * What is left blank is left out.
 * @param {HTMLFormElement} form
 * @param {RC.Field[]} fields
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

/** @param {string} kind */
export function drawDiceField(kind) {
  const input = el("input", { type: "text", "data-dice": kind, inputmode: "numeric", pattern: "[\\d\\s,+]*" });
  return el("label", { class: "rc-field" }, el("span", {}, t(`Dice.${kind}`)), input);
}

/** @param {HTMLElement} form */
export function readDice(form) {
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-dice]")]);
  const entered = inputs.flatMap((input) => {
    const faces = input.value.match(/\d+/g)?.map(Number);
    return faces ? [/** @type {const} */ ([String(input.dataset.dice), faces])] : [];
  });
  return entered.length ? Object.fromEntries(entered) : undefined;
}
