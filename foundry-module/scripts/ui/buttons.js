import { button } from "./dom.js";
import { drawChance } from "./odds.js";
import { groupFor } from "./subjects.js";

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
  const ownFirst = Object.entries(model.catalogue.commands).sort(
    ([, a], [, b]) => Number(a.referee) - Number(b.referee),
  );
  for (const [command, info] of ownFirst) {
    const { action, label, rule, subject, group, judged } = info;
    if (!action || (judged && model.view.variants.resolution === "sheet")) continue;
    const begin = () => forms.begin(command, id);
    if (model.offer(command, subject ? id : undefined)) {
      // A command for a group is seldom wanted by one combatant with one attack.
      const hasRoutine = group === "acting" && model.view.combatants[id].attacks_left;
      const rare = info.rare || (group && !hasRoutine && groupFor(model, command, id).length < 2);
      buttons[rare ? "rare" : "usual"].push(button(`${command} ${id}`, label, begin));
    } else if (mayOverride && (!rule || model.view.variants[rule])) {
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
