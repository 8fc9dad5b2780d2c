import { drawChances, drawOdds } from "../cards/odds.js";
import { button, el, redraw } from "../kit/dom.js";
import { commandLabel } from "./buttons.js";
import {
  combatantOptions,
  diceOf,
  drawDiceField,
  drawField,
  fieldsOf,
  optionsOf,
  readDice,
  readFields,
  setField,
} from "./fields.js";
import { foldChoices } from "./folded.js";
import { startingValues, valuesAfter } from "./starting-values.js";
import { subjectChoice } from "./subjects.js";
import { drawTargets, followsTargets } from "./targeting.js";

/** @import { ViewModel } from "../kit/view-model.js" */

/** The most declarations that the service compares in one query. */
const MAX_COMPARED = 32;

/**
 * @typedef {object} FormRequest Says which form to open, and for whom.
 * @property {string} command
 * @property {string[]} ids
 * @property {RC.Args} [given] The values to start from.
 * @property {boolean} [choosing] Whether the user may change whom it is for.
 * @property {string} [needs] A field that must be filled in.
 */

/**
 * Draws a command's form from the catalogue, with the odds beneath its button.
 * @param {ViewModel} model
 * @param {FormRequest} formRequest
 * @param {{ submit: (request: RC.Request) => void, cancel: () => void, reopen: (formRequest: FormRequest, focus: string) => void }} on
 */
export function drawForm(model, formRequest, on) {
  const { command, ids, given = {}, needs, choosing } = formRequest;
  const action = /** @type {string | undefined} */ (given.action);
  const start = startingValues(model, formRequest);
  const further = [start.also ?? []]
    .flat()
    .map(String)
    .filter((one) => one !== action);
  const all = fieldsOf(model, command, ids[0], action ? [action, ...further] : undefined).map((one) =>
    one.name === needs ? { ...one, required: true } : one,
  );
  const subjects = choosing ? subjectChoice(model, command, ids) : undefined;
  const pick = all.findLast((field) => field.pick);
  // Once the declaration has filled the form in, the fields that it left blank are seldom wanted.
  const isBlank = (/** @type {Protocol.Field} */ one) => !(start[one.name] || one.required || followsTargets(one));
  const isFilledIn = isSettled(model, command, ids[0]) && all.some((one) => start[one.name]);
  const fields = all
    .filter((field) => field !== pick)
    .map((field) => (isFilledIn && isBlank(field) ? { ...field, more: true } : field))
    .sort((a, b) => Number(followsTargets(b)) - Number(followsTargets(a)));
  const picks = pick ? (optionsOf(model, pick, ids[0]) ?? []) : [];
  const dice = diceOf(model, command);
  // What was picked before stands until another is picked.
  const pickedBefore = pick && el("input", { type: "hidden", name: pick.name, value: start[pick.name] });

  const args = () => ({ ...(action && { action }), ...readFields(form, subjects ? [subjects.field, ...all] : all) });
  const submit = (/** @type {RC.Args} */ picked = {}) => {
    const whole = { ...model.subject(command, ids), ...args(), ...picked };
    if (form.reportValidity()) on.submit({ type: command, args: whole, dice: readDice(form) });
  };
  const reopen = (/** @type {RC.Args} */ changes, /** @type {string} */ focus) =>
    on.reopen({ ...formRequest, given: { ...given, also: [], ...args(), ...changes } }, focus);
  const draw = (/** @type {Protocol.Field} */ field) => {
    let options = optionsOf(model, field, ids[0]);
    // One declaration is for them all, so it can name only a weapon that they all have.
    if (action && field.type === "weapon") {
      const isShared = (/** @type {string} */ item) =>
        ids.every((id) => model.view.combatants[id].weapons?.some((weapon) => weapon.id === item));
      options = options?.filter(([item]) => isShared(item));
      if (!options?.length) return null;
    }
    if (followsTargets(field)) return drawTargets(model, field, options ?? [], start[field.name]);
    const others = field.type === "actions" ? options?.filter(([value]) => value !== action) : options;
    return drawField(model.t, field, others, start[field.name]);
  };
  const drawPicks = (/** @type {Protocol.Odds[]} */ odds = []) => {
    const chances = drawChances(model.t, odds);
    return picks.map(([value, label], index) =>
      button(`pick ${value}`, [label, chances[index]], () => submit({ [String(pick?.name)]: value }), {
        "aria-pressed": String(value === pickedBefore?.value),
      }),
    );
  };

  const more = [
    ...fields.filter((field) => field.more).map(draw),
    ...(dice.length
      ? [
          el("p", { class: "rc-aside" }, model.t("Form.Dice")),
          ...dice.map((kind) => drawDiceField(kind, model.catalogue.rolls[kind])),
        ]
      : []),
  ];
  const pickButtons = el(
    "div",
    { class: "rc-buttons rc-picks", role: "group", "aria-label": pick?.label },
    drawPicks(),
  );
  const actionField = { name: "action", label: model.t("Form.Action"), type: "choice", required: true, referee: false };
  const actions = model.declarations.map((one) => /** @type {[string, string]} */ ([one.action, one.label]));
  const oddsBox = el("div", { class: "rc-odds", "aria-live": "polite" });
  const title = [model.label(command), !subjects && model.names(ids)].filter(Boolean).join(": ");
  const form = el(
    "form",
    { class: "rc-form", "aria-label": title },
    el("p", { class: "rc-title" }, title),
    drawDeclared(model, command, ids[0]),
    action && drawField(model.t, actionField, actions, action),
    subjects && drawField(model.t, subjects.field, combatantOptions(model, subjects.able), ids),
    fields.filter((field) => !field.more).map(draw),
    pick && [el("p", { class: "rc-aside" }, pick.label), pickButtons, pickedBefore],
    more.length > 0 &&
      el(
        "details",
        { open: !fields.length || fields.some((field) => field.more && start[field.name]) },
        el("summary", {}, model.t("Form.More")),
        more,
      ),
    el(
      "div",
      { class: "rc-buttons" },
      el("button", { type: "submit", class: "rc-primary" }, commandLabel(model, command)),
      button("cancel", model.t("Form.Cancel"), on.cancel),
    ),
    oddsBox,
  );
  foldChoices(model, command, form);

  let asked = 0;
  /** @param {string} query The command that gives the odds. It is sent only the arguments that it has fields for. */
  async function showOdds(query) {
    const serial = ++asked;
    const accepted = model.catalogue.commands[query].fields.map(({ name }) => name.split(".")[0]);
    const narrow = (/** @type {RC.Args} */ some) =>
      Object.fromEntries(Object.entries(some).filter(([name]) => accepted.includes(name)));
    const compare = picks.slice(0, MAX_COMPARED).map(([value]) => narrow({ ...args(), [String(pick?.name)]: value }));
    const queryArgs = { ...model.subject(query, ids), ...narrow({ ...args(), compare }) };
    const reply = await model.env.send({ type: query, args: queryArgs });
    if (serial !== asked) return;
    const odds = reply.type === "result" ? reply.odds : undefined;
    // The odds are the first one's alone, and the others' may differ.
    const whose = ids.length > 1 && el("p", {}, model.t("Odds.Whose", { name: model.names(ids.slice(0, 1)) }));
    const hasFigures = odds?.modifiers.length || odds?.outcomes;
    redraw(oddsBox, odds ? [hasFigures ? whose : null, ...drawOdds(model.t, odds)] : []);
    redraw(pickButtons, drawPicks(whose ? [] : odds?.compared));
    for (const field of fields) if (field.options_from) fillOptions(model, form, field, odds);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    on.cancel();
  });
  /** A number that was typed into this form is not cleared by the field that it depends on. */
  const typedNumbers = new Set();
  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (all.some((one) => one.name === name && one.cleared_by && one.type === "integer")) typedNumbers.add(name);
    // Each action may have fields of its own.
    if (action && name === "action") return reopen({ action: value }, "[name=action]");
    if (name === "also") return reopen({}, `[name=also][value="${CSS.escape(value)}"]`);
    for (const [other, next] of Object.entries(valuesAfter(model, formRequest, name, value)))
      if (!typedNumbers.has(other)) setField(form, other, next);
  });
  const query = model.catalogue.commands[command].odds;
  if (query) {
    form.addEventListener("change", () => showOdds(query));
    for (const box of form.querySelectorAll("[type=number]")) box.addEventListener("input", () => showOdds(query));
    showOdds(query);
  }
  return form;
}

/**
 * Returns whether a declaration has settled a field that the form would otherwise show, such as the spell.
 * @param {ViewModel} model
 * @param {string} command
 * @param {string} id
 */
function isSettled({ catalogue, view }, command, id) {
  const declaration = view.combatants[id]?.declaration ?? {};
  return catalogue.commands[command].fields.some(({ name, undeclared }) => undeclared && name in declaration);
}

/**
 * Says what was declared, on the form of a combatant's action.
 * @param {ViewModel} model
 * @param {string} command
 * @param {string} id
 */
function drawDeclared({ catalogue, view, t }, command, id) {
  const { action, referee } = catalogue.commands[command];
  const text = view.combatants[id]?.declaration?.text;
  return action && !referee && text && el("p", { class: "rc-aside" }, t("Form.Declared", { text }));
}

/**
 * Fills a select with the combatants that the odds list for it, since they depend on the rest of the form.
 * @param {ViewModel} model
 * @param {HTMLFormElement} form
 * @param {Protocol.Field} field
 * @param {Protocol.Odds | undefined} odds
 */
function fillOptions(model, form, { name, options_from }, odds) {
  const listed = /** @type {Record<string, string[] | undefined> | undefined} */ (odds)?.[String(options_from)] ?? [];
  // Out of combat the service knows every token that it has met, and the view only those that are involved.
  const eligible = listed.filter((id) => id in model.view.combatants);
  const control = /** @type {HTMLSelectElement | null} */ (form.querySelector(`[name="${name}"]`));
  if (!control) return;
  const options = combatantOptions(model, eligible).map(
    ([id, label]) => new Option(label, id, false, id === control.value),
  );
  control.replaceChildren(
    new Option(eligible.length ? model.t("Form.Eligible", { count: eligible.length }) : model.t("Form.None"), ""),
    ...options,
  );
}
