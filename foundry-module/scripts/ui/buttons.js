import { button } from "./dom.js";
import { declarations } from "./form.js";
import { drawChance } from "./odds.js";
import { t } from "./text.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./prompt.js").Prompt} Prompt */

/**
 * One button for each declaration. Only those that need a choice open a form.
 * @param {Desk} desk
 * @param {Prompt} prompt
 * @param {string[]} ids
 * @param {{ standing?: boolean, odds?: RC.Odds[] }} [options] `odds` has room kept for it, even while empty
 */
export function declareButtons(desk, prompt, ids, { standing = false, odds } = {}) {
  const { fields } = desk.catalogue.commands.declare;
  const options = declarations(desk);
  const open = (/** @type {string} */ action) => prompt.open({ command: "declare", ids, given: { action, standing } });
  const buttons = options.map(({ action, label }, index) => {
    const asks = fields.some((field) => (field.pick || field.required) && field.actions?.includes(action));
    const declare = () => prompt.send({ type: "declare", args: { combatants: ids, action, standing } });
    const chosen = ids.every((id) => desk.view.combatants[id].declaration?.action === action);
    const content = [label, odds && drawChance(odds[index])];
    return button(`declare ${action} ${standing} ${ids}`, content, asks ? () => open(action) : declare, {
      "aria-pressed": String(chosen),
    });
  });
  const details = { class: "rc-narrow", "aria-label": t("Declare.Details"), title: t("Declare.Details") };
  return [...buttons, button(`details ${standing} ${ids}`, "⋯", () => open(options[0].action), details)];
}

/**
 * What a combatant may do. The referee also gets what is not offered, dimmed, to hear why not and to override.
 * @param {Desk} desk
 * @param {Prompt} prompt
 * @param {string} id
 */
export function actionButtons(desk, prompt, id, { dimmed = false } = {}) {
  return Object.entries(desk.catalogue.commands).flatMap(([command, { action, label, rule }]) => {
    const offered = desk.offer(command, id);
    if (!action || !(offered || (dimmed && (!rule || desk.view.variants[rule])))) return [];
    const attributes = offered ? {} : { class: "rc-dim", title: t("Act.NotOffered") };
    return [button(`${command} ${id}`, label, () => prompt.begin({ command, ids: [id] }), attributes)];
  });
}

/**
 * A command that one click finishes.
 * @param {Prompt} prompt
 * @param {string} label
 * @param {RC.Request} request
 * @param {Record<string, unknown>} [attributes]
 */
export function commandButton(prompt, label, request, attributes) {
  const key = `${request.type} ${Object.values(request.args ?? {}).join(" ")}`.trim();
  return button(key, label, () => prompt.send(request), attributes);
}
