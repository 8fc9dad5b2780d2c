import { button, el } from "./dom.js";

/** @import { ViewModel } from "./view-model.js" */

/**
 * Draws a box with a sentence and its buttons.
 * @param {string} text
 * @param {import("./dom.js").Child[]} buttons
 */
export function reminder(text, buttons) {
  return el("div", { class: "rc-reminder" }, el("p", {}, text), el("div", { class: "rc-buttons" }, buttons));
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
