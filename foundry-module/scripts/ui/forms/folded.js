import { el } from "../kit/dom.js";
import { holds } from "../kit/view-model.js";

/**
 * Hides the fields and choices of a form that belong to other games, and adds a box that shows them again.
 * They stay in the form, so a value that the service suggests is still shown and sent.
 * @param {import("../kit/view-model.js").ViewModel} model
 * @param {string} command
 * @param {HTMLFormElement} form
 */
export function foldChoices({ catalogue, view, t }, command, form) {
  const { folded = [], folded_when } = catalogue.commands[command];
  if (!holds(folded_when, view.variants)) return;
  for (const control of /** @type {NodeListOf<HTMLSelectElement>} */ (form.querySelectorAll("input, select"))) {
    const name = control.name || `dice.${control.dataset.dice}`;
    if (folded.includes(name)) control.closest("label")?.classList.add("rc-other-game");
    for (const option of control.options ?? [])
      if (folded.includes(`${name}.${option.value}`)) option.classList.add("rc-other-game");
  }
  if (!form.querySelector(".rc-other-game")) return;
  const box = el("input", { type: "checkbox", class: "rc-other-games" });
  const label = el("label", { class: "rc-check rc-aside" }, box, t("Form.OtherGames"));
  form.querySelector("details, .rc-buttons:not(.rc-picks)")?.before(label);
}
