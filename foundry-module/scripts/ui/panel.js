import { ActWith } from "./act-with.js";
import { actionButtons } from "./buttons.js";
import { drawAttacksLeft, drawLine, drawOrder, isSettledInPlay, namedOrder } from "./card.js";
import { Declaring, drawEnteredDice } from "./declaring.js";
import { button, el, redraw, rootElement, select } from "./dom.js";
import { combatantOptions } from "./fields.js";
import { FormHost } from "./form-host.js";
import { drawPrompt } from "./prompts.js";
import { drawEffects } from "./reminders.js";
import { drawStatus } from "./status.js";

/** @import { ViewModel } from "./view-model.js" */

/** @typedef {Record<"usual" | "rare", import("./dom.js").Child[]>} Parts What is in sight, and what is behind More. */

const MAIN_COMMAND = { setup: "start", declare: "roll", act: "next", ended: "next" };

/** The panel from which one user plays a round. Its top row never moves: whatever comes and goes is beneath it. */
export class Panel {
  element = rootElement("rc-panel");
  #top = el("div");
  #body = el("div", { class: "rc-body" });
  #foot = el("div", { class: "rc-body" });
  #actWith = new ActWith();

  /** @param {() => ViewModel | undefined} getModel Returns the latest view model. */
  constructor(getModel) {
    this.getModel = getModel;
    this.forms = new FormHost(getModel);
    this.declaring = new Declaring(this.forms, () => this.draw());
    this.element.append(this.#top, el("div", { class: "rc-scroll" }, this.#body, this.forms.element, this.#foot));
  }

  draw() {
    const model = this.getModel();
    this.forms.refresh();
    this.element.hidden = !model;
    if (!model) return;
    const { phase, prompts, warnings = [] } = model.view;
    const actions = model.referee ? this.#drawActWith(model) : this.#drawOwnActions(model);
    redraw(this.#top, [this.#drawToolbar(model), drawStatus(model)]);
    redraw(this.#body, [
      el("div", { class: "rc-body" }, phase === "declare" && this.declaring.draw(model)),
      el("div", { class: "rc-body" }, actions.usual),
      el(
        "div",
        { class: "rc-body" },
        prompts.map((prompt) => drawPrompt(model, this.forms, prompt)),
      ),
      el("div", { class: "rc-body" }, drawEffects(model)),
    ]);
    const more = [...actions.rare, ...(model.referee ? this.#drawRefereesMore(model) : [])].filter(Boolean);
    const { privateLines: lines = [] } = model.env;
    redraw(this.#foot, [
      more.length > 0 && folded("more", model.t("Panel.More"), more),
      lines.length > 0 &&
        el(
          "div",
          { class: "rc-secret" },
          el("p", { class: "rc-aside" }, model.t("Panel.Secret")),
          lines.map((line) => drawLine(model.t, line)),
        ),
      warnings.length > 0 &&
        folded(
          "warnings",
          model.t("Panel.Warnings"),
          warnings.map((text) => el("p", {}, text)),
        ),
    ]);
  }

  /** @param {ViewModel} model */
  #drawToolbar(model) {
    const { phase, undo } = model.view;
    const main = (/** @type {string} */ command) =>
      this.#tool(model, command, { class: "rc-primary", "data-key": "main" });
    if (!model.referee) return model.own.length > 0 && el("div", { class: "rc-buttons" }, main("done"));
    return el(
      "div",
      { class: "rc-buttons rc-toolbar" },
      main(MAIN_COMMAND[phase]),
      this.#tool(model, "undo", { title: undo ? model.t("Panel.UndoHint", { what: undo }) : null }),
      button("roster", model.label("roster"), () => this.getModel()?.env.openRoster()),
    );
  }

  /**
   * Draws a button that stays in place while its command is not offered.
   * It uses `aria-disabled`, because a `disabled` button would lose the keyboard's focus.
   * @param {ViewModel} model
   * @param {string} command
   * @param {Record<string, unknown>} attributes
   */
  #tool(model, command, attributes) {
    const open = Boolean(model.offer(command));
    const request = () => (command === "done" ? (this.getModel() ?? model).endOfTurn : { type: command });
    const state = { "aria-disabled": String(!open), "data-command": command };
    return button(command, model.label(command), () => open && this.forms.send(request()), { ...state, ...attributes });
  }

  /** @param {ViewModel} model */
  #drawRefereesMore(model) {
    const { phase, held } = model.view;
    const hold = this.#tool(model, "hold", { "aria-pressed": String(held), title: model.t("Panel.HoldHint") });
    const order = () => drawOrder(model.t, namedOrder(model.view), { unsettled: isSettledInPlay(model.procedure) });
    return [
      el("div", { class: "rc-buttons rc-actions" }, hold),
      drawEnteredDice(model, this.forms),
      phase === "act" && folded("order", model.t("Panel.Order"), [order()]),
    ];
  }

  /**
   * @param {ViewModel} model
   * @returns {Parts}
   */
  #drawOwnActions(model) {
    const rows = model.own.map((id) => ({ id, name: model.name(id), ...actionButtons(model, this.forms, id) }));
    const draw = (
      /** @type {string} */ name,
      /** @type {HTMLElement[]} */ buttons,
      /** @type {string} */ label,
      /** @type {import("./dom.js").Child} */ after = null,
    ) => {
      const attributes = { class: "rc-buttons rc-actions", role: "group", "aria-label": model.t(label, { name }) };
      return buttons.length > 0 && el("div", attributes, el("span", { class: "rc-name" }, name), buttons, after);
    };
    return {
      usual: rows.map(({ id, name, usual }) => draw(name, usual, "Act.Actions", drawAttacksLeft(model, id))),
      rare: rows.map(({ name, rare }) => draw(name, rare, "Act.MoreActions")),
    };
  }

  /**
   * Draws the referee's choice of any combatant, with that combatant's declarations and actions.
   * @param {ViewModel} model
   * @returns {Parts}
   */
  #drawActWith(model) {
    const { combatants, active, phase } = model.view;
    const ids = [...new Set([...active, ...Object.keys(combatants)])];
    if (!ids.length) return { usual: [], rare: [] };
    const anyone = active.length ? undefined : ids.find((one) => !combatants[one].hidden);
    const id = this.#actWith.current(model.view) ?? anyone;
    const options = combatantOptions(model, ids);
    if (!id) options.unshift(["", model.t("Act.Choose")]);
    const chooser = select(options, id ?? "", { "data-key": "anyone" });
    chooser.addEventListener("change", () => {
      const view = this.getModel()?.view;
      if (view) this.#actWith.choose(chooser.value, view);
      this.draw();
    });
    const { usual = [], rare = [], refused = [] } = id ? actionButtons(model, this.forms, id) : {};
    const row = (/** @type {import("./dom.js").Child[]} */ buttons) =>
      el("div", { class: "rc-buttons rc-actions" }, buttons);
    const first = [
      el("label", { class: "rc-field" }, el("span", {}, model.t("Act.With")), chooser),
      id && model.offer("declare", id) && this.declaring.row(model, [id]),
    ];
    if (phase !== "act") return { usual: [], rare: [...first, row([...usual, ...rare])] };
    return { usual: [...first, row([...usual, id && drawAttacksLeft(model, id)])], rare: [row([...rare, ...refused])] };
  }
}

/**
 * @param {string} key
 * @param {string} summary
 * @param {import("./dom.js").Child[]} content
 */
function folded(key, summary, content) {
  return el(
    "details",
    { "data-key": `folded ${key}` },
    el("summary", {}, summary),
    el("div", { class: "rc-body" }, content),
  );
}
