import { commandButton } from "./buttons.js";
import { button, el } from "./dom.js";
import { t } from "./text.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./prompt.js").Prompt} Prompt */

/**
 * What is waiting for a click: quiet buttons, never a pop-up.
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
export function drawReminders(desk, prompt) {
  const cues = desk.view.cues.map(({ text, command, args, needs }) => {
    const errand = { command, ids: [String(args.combatant)], given: args, needs };
    const answer = needs
      ? button(`cue ${command} ${args.combatant}`, desk.label(command), () => prompt.open(errand))
      : commandButton(prompt, desk.label(command), { type: command, args });
    return reminder(text, [answer]);
  });
  const throws = (desk.referee ? [] : (desk.offer("throw")?.combatants ?? []))
    .filter((id) => desk.view.throwing.includes(id) || !desk.view.combatants[id].follows)
    .map((id) =>
      reminder(desk.name(id), [commandButton(prompt, desk.label("throw"), { type: "throw", args: { combatant: id } })]),
    );
  return [drawWaitingAttack(desk, prompt), ...throws, ...cues, ...drawDisturb(desk, prompt), ...drawEffects(desk)];
}

/**
 * @param {string} text
 * @param {import("./dom.js").Child[]} buttons
 */
export function reminder(text, buttons) {
  return el("div", { class: "rc-reminder" }, el("p", {}, text), el("div", { class: "rc-buttons" }, buttons));
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
function drawWaitingAttack(desk, prompt) {
  const { pending } = desk.view;
  if (!pending) return null;
  const name = (/** @type {string | null} */ id) => (id ? desk.name(id) : t("TheReferee"));
  const intercepts = (desk.offer("intercept")?.combatants ?? []).flatMap((id) => {
    const label = t("Act.Intercept", { name: desk.name(id) });
    const details = { class: "rc-narrow", "aria-label": t("Act.WithDice", { label }) };
    return [
      commandButton(prompt, label, { type: "intercept", args: { combatant: id } }),
      desk.referee &&
        button(`intercept details ${id}`, "⋯", () => prompt.open({ command: "intercept", ids: [id] }), details),
    ];
  });
  const details = { class: "rc-narrow", "aria-label": t("Act.WithDice", { label: desk.label("resolve") }) };
  const resolve = desk.offer("resolve")
    ? [
        commandButton(prompt, desk.label("resolve"), { type: "resolve" }, { class: "rc-primary" }),
        button("resolve details", "⋯", () => prompt.open({ command: "resolve", ids: [] }), details),
      ]
    : [];
  const waiting = reminder(t("Act.Waiting", { attacker: name(pending.combatant), target: name(pending.target) }), [
    ...resolve,
    ...intercepts,
  ]);
  waiting.classList.add("rc-waiting");
  return waiting;
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
function drawDisturb(desk, prompt) {
  const disturb = (/** @type {string} */ id) =>
    commandButton(prompt, t("Act.Disturb", { name: desk.name(id) }), { type: "disturb", args: { combatant: id } });
  const { hurt = [], unhurt } = Object.groupBy(desk.offer("disturb")?.combatants ?? [], (id) =>
    desk.host.hurt?.includes(id) ? "hurt" : "unhurt",
  );
  return [
    ...hurt.map((id) => reminder(t("Act.Hurt", { name: desk.name(id) }), [disturb(id)])),
    unhurt && el("div", { class: "rc-buttons" }, unhurt.map(disturb)),
  ];
}

/** @param {Desk} desk */
export function drawEffects(desk) {
  const { settle, toConfirm = [] } = desk.host;
  return toConfirm.map((effect) =>
    reminder(effect.text, [
      button(`apply ${effect.id}`, t("Effect.Apply"), () => settle?.(effect, true)),
      button(`skip ${effect.id}`, t("Effect.Skip"), () => settle?.(effect, false)),
    ]),
  );
}
