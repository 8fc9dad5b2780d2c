import { ActWith } from "./act-with.js";
import { actionButtons } from "./buttons.js";
import { drawLine, drawOrder, namedOrder } from "./card.js";
import { Declaring, drawEnteredDice } from "./declaring.js";
import { button, el, redraw, rootElement, select } from "./dom.js";
import { combatantOptions } from "./fields.js";
import { FormHost } from "./form-host.js";
import { drawPrompt } from "./prompts.js";
import { drawEffects } from "./reminders.js";
import { listNames } from "./text.js";

/** @import { ViewModel } from "./view-model.js" */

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
    redraw(this.#top, [this.#drawToolbar(model), el("p", { class: "rc-status", role: "status" }, status(model))]);
    redraw(this.#body, [
      el("div", { class: "rc-body" }, phase === "declare" && this.declaring.draw(model)),
      el("div", { class: "rc-body" }, model.referee ? this.#drawActWith(model) : this.#drawOwnActions(model)),
      el(
        "div",
        { class: "rc-body" },
        prompts.map((prompt) => drawPrompt(model, this.forms, prompt)),
        drawEffects(model),
      ),
    ]);
    const { privateLines: lines = [] } = model.env;
    redraw(this.#foot, [
      drawEnteredDice(model, this.forms),
      model.referee &&
        phase === "act" &&
        folded("order", model.t("Panel.Order"), [drawOrder(model.t, namedOrder(model.view))]),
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
    const { phase, held, undo } = model.view;
    // This uses `aria-disabled`, because a `disabled` button would lose the keyboard's focus.
    const tool = (
      /** @type {string} */ command,
      /** @type {Record<string, unknown>} */ attributes = {},
      key = command,
    ) => {
      const open = Boolean(model.offer(command));
      const click = () => open && this.forms.send({ type: command });
      return button(key, model.label(command), click, {
        "aria-disabled": String(!open),
        "data-command": command,
        ...attributes,
      });
    };
    if (!model.referee)
      return model.own.length > 0 && el("div", { class: "rc-buttons" }, tool("next", { class: "rc-primary" }, "main"));
    return el(
      "div",
      { class: "rc-buttons rc-toolbar" },
      tool(MAIN_COMMAND[phase], { class: "rc-primary" }, "main"),
      tool("hold", { "aria-pressed": String(held), title: model.t("Panel.HoldHint") }),
      tool("undo", { title: undo ? model.t("Panel.UndoHint", { what: undo }) : null }),
      button("roster", model.label("roster"), () => this.getModel()?.env.openRoster()),
    );
  }

  /** @param {ViewModel} model */
  #drawOwnActions(model) {
    return model.own.map((id) => {
      const buttons = actionButtons(model, this.forms, id);
      const name = el("span", { class: "rc-name" }, model.name(id));
      return (
        buttons.length > 0 &&
        el(
          "div",
          {
            class: "rc-buttons rc-actions",
            role: "group",
            "aria-label": model.t("Act.Actions", { name: model.name(id) }),
          },
          name,
          buttons,
        )
      );
    });
  }

  /**
   * Draws the referee's choice of any combatant, with that combatant's declarations and actions.
   * @param {ViewModel} model
   */
  #drawActWith(model) {
    const { combatants, active, phase } = model.view;
    const ids = [...new Set([...active, ...Object.keys(combatants)])];
    if (!ids.length) return [];
    const id =
      this.#actWith.current(model.view) ?? (active.length ? undefined : ids.find((one) => !combatants[one].hidden));
    const options = combatantOptions(model, ids);
    if (!id) options.unshift(["", model.t("Act.Choose")]);
    const chooser = select(options, id ?? "", { "data-key": "anyone" });
    chooser.addEventListener("change", () => {
      const view = this.getModel()?.view;
      if (view) this.#actWith.choose(chooser.value, view);
      this.draw();
    });
    const parts = [
      el("label", { class: "rc-field" }, el("span", {}, model.t("Act.With")), chooser),
      id && model.offer("declare", id) && this.declaring.row(model, [id]),
      id &&
        el(
          "div",
          { class: "rc-buttons rc-actions" },
          actionButtons(model, this.forms, id, { dimmed: phase === "act" }),
        ),
    ];
    return phase === "act" ? parts : [folded("anyone", model.t("Act.Anyone"), parts)];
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

/**
 * Returns the status line, which says whose turn it is or who is awaited.
 * @param {ViewModel} model
 */
function status(model) {
  const { phase, round, waiting, waiting_for_referee, throwing, active, order } = model.view;
  const names = (/** @type {string[]} */ ids) => ids.map((id) => model.name(id));
  if (phase === "setup" || phase === "ended")
    return model.t(`Status.${phase}`, {
      preset: model.catalogue.presets[model.view.preset]?.label ?? model.view.preset,
    });
  if (phase === "act") {
    const count = order.find((entry) => entry.id === active[0])?.total;
    return count === undefined
      ? model.t("Status.Referee", { round })
      : model.t("Status.Turn", { round, count, names: model.names(active, 3) });
  }
  const awaited = [
    ...names(waiting.length ? waiting : throwing),
    ...(waiting_for_referee ? [model.t("TheReferee")] : []),
  ];
  const text = model.t(throwing.length ? "Status.Throwing" : "Status.Declaring", {
    round,
    names: listNames(model.t, awaited, 5),
  });
  const { seconds } = model.env;
  const timer =
    seconds != null && el("b", { role: "timer", "aria-live": "off" }, ` ${model.t("Status.Seconds", { seconds })}`);
  return awaited.length ? [text, timer] : model.t("Status.Held", { round });
}
