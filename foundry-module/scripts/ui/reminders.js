import { commandButton } from "./buttons.js";
import { button, el } from "./dom.js";

/** @import { ViewModel } from "./view-model.js" */
/** @import { FormHost } from "./form-host.js" */

/**
 * Draws everything that waits for this user's click, as buttons in the panel.
 * @param {ViewModel} model
 * @param {FormHost} forms
 */
export function drawReminders(model, forms) {
  const cues = model.view.cues.map(({ text, command, args, needs }) => {
    const formRequest = { command, ids: [String(args.combatant)], given: args, needs };
    const answer = needs
      ? button(`cue ${command} ${args.combatant}`, model.label(command), () => forms.open(formRequest))
      : commandButton(forms, model.label(command), { type: command, args });
    return reminder(text, [answer]);
  });
  const throws = (model.referee ? [] : (model.offer("throw")?.combatants ?? []))
    .filter((id) => model.view.throwing.includes(id) || !model.view.combatants[id].follows)
    .map((id) =>
      reminder(model.name(id), [
        commandButton(forms, model.label("throw"), { type: "throw", args: { combatant: id } }),
      ]),
    );
  return [drawWaitingAttack(model, forms), ...throws, ...cues, ...drawDisturb(model, forms), ...drawEffects(model)];
}

/**
 * Draws a box with a sentence and its buttons.
 * @param {string} text
 * @param {import("./dom.js").Child[]} buttons
 */
export function reminder(text, buttons) {
  return el("div", { class: "rc-reminder" }, el("p", {}, text), el("div", { class: "rc-buttons" }, buttons));
}

/**
 * @param {ViewModel} model
 * @param {FormHost} forms
 */
function drawWaitingAttack(model, forms) {
  const { pending } = model.view;
  if (!pending) return null;
  const name = (/** @type {string | null} */ id) => (id ? model.name(id) : model.t("TheReferee"));
  const intercepts = (model.offer("intercept")?.combatants ?? []).flatMap((id) => {
    const label = model.t("Act.Intercept", { name: model.name(id) });
    const details = { class: "rc-narrow", "aria-label": model.t("Act.WithDice", { label }) };
    return [
      commandButton(forms, label, { type: "intercept", args: { combatant: id } }),
      model.referee &&
        button(`intercept details ${id}`, "⋯", () => forms.open({ command: "intercept", ids: [id] }), details),
    ];
  });
  const details = { class: "rc-narrow", "aria-label": model.t("Act.WithDice", { label: model.label("resolve") }) };
  const resolve = model.offer("resolve")
    ? [
        commandButton(forms, model.label("resolve"), { type: "resolve" }, { class: "rc-primary" }),
        button("resolve details", "⋯", () => forms.open({ command: "resolve", ids: [] }), details),
      ]
    : [];
  const waiting = reminder(
    model.t("Act.Waiting", { attacker: name(pending.combatant), target: name(pending.target) }),
    [...resolve, ...intercepts],
  );
  waiting.classList.add("rc-waiting");
  return waiting;
}

/**
 * @param {ViewModel} model
 * @param {FormHost} forms
 */
function drawDisturb(model, forms) {
  const disturb = (/** @type {string} */ id) =>
    commandButton(forms, model.t("Act.Disturb", { name: model.name(id) }), {
      type: "disturb",
      args: { combatant: id },
    });
  const { hurt = [], unhurt } = Object.groupBy(model.offer("disturb")?.combatants ?? [], (id) =>
    model.env.hurt?.includes(id) ? "hurt" : "unhurt",
  );
  return [
    ...hurt.map((id) => reminder(model.t("Act.Hurt", { name: model.name(id) }), [disturb(id)])),
    unhurt && el("div", { class: "rc-buttons" }, unhurt.map(disturb)),
  ];
}

/**
 * Draws Apply and Skip for each effect that awaits the referee's confirmation.
 * @param {ViewModel} model
 */
export function drawEffects(model) {
  const { applyEffect, skipEffect, toConfirm = [] } = model.env;
  return toConfirm.map((effect) =>
    reminder(effect.text, [
      button(`apply ${effect.id}`, model.t("Effect.Apply"), () => applyEffect?.(effect)),
      button(`skip ${effect.id}`, model.t("Effect.Skip"), () => skipEffect?.(effect)),
    ]),
  );
}
