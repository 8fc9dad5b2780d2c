import { holds } from "./desk.js";
import { button, el, redraw, select } from "./dom.js";
import { combatantOptions, drawDiceField, drawField, fieldsOf, optionsOf, readDice, readFields } from "./fields.js";
import { drawChance, drawOdds } from "./odds.js";
import { t } from "./text.js";

/** @typedef {import("./desk.js").Desk} Desk */
/**
 * @typedef {object} Errand what a form is for
 * @property {string} command
 * @property {string[]} ids
 * @property {RC.Args} [given] values to start from
 * @property {string} [needs] a field that must be filled in
 */

/** @param {Desk} desk */
export function declarations(desk) {
  return desk.catalogue.declarations.filter(({ when }) => holds(when, desk.view.variants));
}

/**
 * A command's form, drawn from the catalogue, with the odds beneath its button.
 * @param {Desk} desk
 * @param {Errand} errand
 * @param {{ submit: (request: RC.Request) => void, cancel: () => void, reopen: (errand: Errand) => void }} on
 */
export function drawForm(desk, errand, on) {
  const { command, ids, given = {}, needs } = errand;
  const action = /** @type {string | undefined} */ (given.action);
  const all = fieldsOf(desk, command, ids[0], action).map((one) =>
    one.name === needs ? { ...one, required: true } : one,
  );
  const pick = all.findLast((field) => field.pick);
  const fields = all.filter((field) => field !== pick);
  const picks = pick ? (optionsOf(desk, pick, ids[0]) ?? []) : [];
  const dice = desk.referee ? desk.catalogue.commands[command].dice : [];

  const args = () => ({ ...(action && { action }), ...readFields(form, fields) });
  const submit = (/** @type {RC.Args} */ picked = {}) => {
    const whole = { ...desk.subject(command, ids), ...args(), ...picked };
    if (form.reportValidity()) on.submit({ type: command, args: whole, dice: readDice(form) });
  };
  const draw = (/** @type {RC.Field} */ field) => {
    const targeted = field.type === "combatant" ? desk.host.target : undefined;
    const options = optionsOf(desk, field, ids[0]);
    // Nobody else may be attacked in place of a target who cannot be.
    if (targeted !== undefined && !options?.some(([id]) => id === targeted))
      options?.unshift(["", t("Form.NotInFight")]);
    return drawField(field, options, given[field.name] ?? targeted);
  };
  const drawPicks = (/** @type {RC.Odds[]} */ odds = []) =>
    picks.map(([value, label], index) =>
      button(`pick ${value}`, [label, drawChance(odds[index])], () => submit({ [String(pick?.name)]: value })),
    );

  const more = [
    ...fields.filter((field) => field.more).map(draw),
    ...(dice.length ? [el("p", { class: "rc-aside" }, t("Form.Dice")), ...dice.map(drawDiceField)] : []),
  ];
  const pickButtons = el(
    "div",
    { class: "rc-buttons rc-picks", role: "group", "aria-label": pick?.label },
    drawPicks(),
  );
  const oddsBox = el("div", { class: "rc-odds", "aria-live": "polite" });
  const title = [desk.label(command), desk.names(ids)].filter(Boolean).join(": ");
  const form = el(
    "form",
    { class: "rc-form", "aria-label": title },
    el("p", { class: "rc-title" }, title),
    action && drawActionChoice(desk, action, (chosen) => on.reopen({ ...errand, given: { ...given, action: chosen } })),
    fields.filter((field) => !field.more).map(draw),
    pick && [el("p", { class: "rc-aside" }, pick.label), pickButtons],
    more.length > 0 && el("details", { open: !fields.length }, el("summary", {}, t("Form.More")), more),
    el(
      "div",
      { class: "rc-buttons" },
      el("button", { type: "submit", class: "rc-primary" }, desk.label(command)),
      button("cancel", t("Form.Cancel"), on.cancel),
    ),
    oddsBox,
  );

  let asked = 0;
  async function showOdds() {
    const turn = ++asked;
    const { interceptor: _, morale: __, ...details } = /** @type {RC.Args} */ (args());
    const compare = picks.slice(0, 32).map(([value]) => ({ ...details, [String(pick?.name)]: value }));
    const query = action ? { type: "odds", args: { ...details, compare } } : { type: "attack_odds", args: details };
    const reply = await desk.host.send({ type: query.type, args: { combatant: ids[0], ...query.args } });
    if (turn !== asked) return;
    const odds = reply.type === "result" ? reply.odds : undefined;
    redraw(oddsBox, odds ? drawOdds(odds) : []);
    redraw(pickButtons, drawPicks(odds?.compared));
    listInterceptors(desk, form, odds?.interceptors ?? []);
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
  if (action || command === "attack") {
    form.addEventListener("change", showOdds);
    showOdds();
  }
  return form;
}

/**
 * @param {HTMLElement} form
 * @param {string} id whom the user has now targeted on the map
 */
export function retarget(form, id) {
  const control = /** @type {HTMLSelectElement | null} */ (form.querySelector("[name=target]"));
  if (!control || ![...control.options].some(({ value }) => value === id)) return;
  control.value = id;
  form.dispatchEvent(new Event("change"));
}

/**
 * @param {Desk} desk
 * @param {string} action
 * @param {(action: string) => void} choose
 */
function drawActionChoice(desk, action, choose) {
  const control = select(
    declarations(desk).map((one) => [one.action, one.label]),
    action,
    { name: "action" },
  );
  control.addEventListener("change", () => choose(control.value));
  return el("label", { class: "rc-field" }, el("span", {}, t("Form.Action")), control);
}

/**
 * Who is eligible depends on the target, so it comes with the odds.
 * @param {Desk} desk
 * @param {HTMLFormElement} form
 * @param {string[]} eligible
 */
function listInterceptors(desk, form, eligible) {
  const control = /** @type {HTMLSelectElement | null} */ (form.querySelector("[name=interceptor]"));
  if (!control) return;
  const options = combatantOptions(desk, eligible).map(
    ([id, name]) => new Option(name, id, false, id === control.value),
  );
  control.replaceChildren(
    new Option(eligible.length ? t("Form.Eligible", { count: eligible.length }) : t("Form.None"), ""),
    ...options,
  );
}
