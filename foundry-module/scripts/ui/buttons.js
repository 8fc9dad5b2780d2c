import { button } from "./dom.js";
import { drawChance } from "./odds.js";

/** @import { ViewModel } from "./view-model.js" */
/** @import { FormHost } from "./form-host.js" */

/**
 * Draws one button for each declaration. Only those that need a choice open a form.
 * @param {ViewModel} model
 * @param {FormHost} forms
 * @param {string[]} ids
 * @param {{ standing?: boolean, odds?: Protocol.Odds[] }} [options] Any `odds`, even none, get a line each.
 */
export function declareButtons(model, forms, ids, { standing, odds } = {}) {
  const { fields } = model.catalogue.commands.declare;
  const options = model.declarations;
  const open = (/** @type {string} */ action) =>
    forms.open({ command: "declare", ids, given: { action, ...(standing !== undefined && { standing }) } });
  const buttons = options.map(({ action, label }, index) => {
    const asks = fields.some((field) => (field.pick || field.required) && field.actions?.includes(action));
    const declare = () => forms.send({ type: "declare", args: { combatants: ids, action, standing } });
    const chosen = ids.every((id) => model.view.combatants[id].declaration?.action === action);
    const content = [label, odds && drawChance(model.t, odds[index])];
    return button(`declare ${action} ${standing} ${ids}`, content, asks ? () => open(action) : declare, {
      "aria-pressed": String(chosen),
    });
  });
  const details = { class: "rc-narrow", "aria-label": model.t("Declare.Details"), title: model.t("Declare.Details") };
  const declared = model.view.combatants[ids[0]].declaration?.action;
  const { action } = options.find((option) => option.action === declared) ?? options[0];
  return [...buttons, button(`details ${action} ${standing} ${ids}`, "⋯", () => open(action), details)];
}

/**
 * Draws a button for each action that a combatant is offered, the usual ones apart from the rare.
 * The referee's rare ones include those that are refused in a turn, in order to learn why, and to override.
 * @param {ViewModel} model
 * @param {FormHost} forms
 * @param {string} id
 */
export function actionButtons(model, forms, id) {
  /** @type {Record<"usual" | "rare" | "refused", HTMLElement[]>} */
  const buttons = { usual: [], rare: [], refused: [] };
  const mayOverride = model.referee && model.view.phase === "act" && model.view.combatants[id].count === undefined;
  for (const [command, { action, label, rule, rare, judged }] of Object.entries(model.catalogue.commands)) {
    if (!action || (judged && model.view.variants.resolution === "sheet")) continue;
    const begin = () => forms.begin({ command, ids: [id] });
    if (model.offer(command, id)) buttons[rare ? "rare" : "usual"].push(button(`${command} ${id}`, label, begin));
    else if (mayOverride && (!rule || model.view.variants[rule])) {
      buttons.refused.push(
        button(`${command} ${id}`, label, begin, { class: "rc-dim", title: model.t("Act.NotOffered") }),
      );
    }
  }
  return buttons;
}

/**
 * Draws a button that sends a command without opening a form.
 * @param {FormHost} forms
 * @param {string} label
 * @param {RC.Request} request
 * @param {Record<string, unknown>} [attributes]
 */
export function commandButton(forms, label, request, attributes) {
  const key = `${request.type} ${Object.values(request.args ?? {}).join(" ")}`.trim();
  return button(key, label, () => forms.send(request), attributes);
}
