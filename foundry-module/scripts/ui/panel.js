import { actionButtons } from "./buttons.js";
import { drawLine, drawOrder, namedOrder } from "./card.js";
import { Declaring, drawEnteredDice, drawSurprise } from "./declaring.js";
import { button, el, island, redraw, select } from "./dom.js";
import { combatantOptions } from "./fields.js";
import { Prompt } from "./prompt.js";
import { drawReminders } from "./reminders.js";
import { listNames, t } from "./text.js";

/** @typedef {import("./desk.js").Desk} Desk */

const MAIN_COMMAND = { setup: "start", declare: "roll", act: "next", ended: "next" };

/** The round as one user plays it. The top row never moves; all that comes and goes is beneath it. */
export class Panel {
  element = island("rc-panel");
  #top = el("div");
  #body = el("div", { class: "rc-body" });
  #foot = el("div", { class: "rc-body" });
  /** Whom the referee chose to act with, until the turn changes. */
  #chosen = { id: "", moment: 0 };

  /** @param {() => Desk | undefined} desk the latest */
  constructor(desk) {
    this.desk = desk;
    this.prompt = new Prompt(desk, { accepted: (request) => this.#passOn(request) });
    this.declaring = new Declaring(this.prompt, () => this.draw());
    this.element.append(this.#top, el("div", { class: "rc-scroll" }, this.#body, this.prompt.element, this.#foot));
  }

  draw() {
    const desk = this.desk();
    this.prompt.refresh();
    this.element.hidden = !desk;
    if (!desk) return;
    const { phase, warnings = [] } = desk.view;
    redraw(this.#top, [this.#toolbar(desk), el("p", { class: "rc-status", role: "status" }, status(desk))]);
    redraw(this.#body, [
      el(
        "div",
        { class: "rc-body" },
        phase === "declare" && this.declaring.draw(desk),
        drawSurprise(desk, this.prompt),
      ),
      el("div", { class: "rc-body" }, desk.referee ? this.#anyone(desk) : this.#own(desk)),
      el("div", { class: "rc-body" }, drawReminders(desk, this.prompt)),
    ]);
    const { lines = [] } = desk.host;
    redraw(this.#foot, [
      drawEnteredDice(desk, this.prompt),
      desk.referee && phase === "act" && folded("order", t("Panel.Order"), [drawOrder(namedOrder(desk.view))]),
      lines.length > 0 &&
        el("div", { class: "rc-secret" }, el("p", { class: "rc-aside" }, t("Panel.Secret")), lines.map(drawLine)),
      warnings.length > 0 &&
        folded(
          "warnings",
          t("Panel.Warnings"),
          warnings.map((text) => el("p", {}, text)),
        ),
    ]);
  }

  /**
   * After one orc's attack, the referee has the next orc of that turn to hand.
   * @param {RC.Request} request
   */
  #passOn({ type, args }) {
    const active = this.desk()?.view.active ?? [];
    const index = active.indexOf(String(args?.combatant));
    if (type === "attack" && index >= 0 && index + 1 < active.length) this.#choose(active[index + 1]);
  }

  /** @param {string} id the combatant that the referee is to act with */
  #choose(id) {
    this.#chosen = { id, moment: this.desk()?.view.moment ?? 0 };
    this.draw();
  }

  /** @param {Desk} desk */
  #toolbar(desk) {
    const { phase, held, undo } = desk.view;
    // Not `disabled`, which would throw the keyboard out of the panel.
    const tool = (
      /** @type {string} */ command,
      /** @type {Record<string, unknown>} */ attributes = {},
      key = command,
    ) => {
      const open = Boolean(desk.offer(command));
      const click = () => open && this.prompt.send({ type: command });
      return button(key, desk.label(command), click, {
        "aria-disabled": String(!open),
        "data-command": command,
        ...attributes,
      });
    };
    if (!desk.referee)
      return desk.own.length > 0 && el("div", { class: "rc-buttons" }, tool("next", { class: "rc-primary" }, "main"));
    return el(
      "div",
      { class: "rc-buttons rc-toolbar" },
      tool(MAIN_COMMAND[phase], { class: "rc-primary" }, "main"),
      tool("hold", { "aria-pressed": String(held), title: t("Panel.HoldHint") }),
      tool("undo", { title: undo ? t("Panel.UndoHint", { what: undo }) : null }),
      button("roster", desk.label("roster"), () => this.desk()?.host.openRoster()),
    );
  }

  /** @param {Desk} desk */
  #own(desk) {
    return desk.own.map((id) => {
      const buttons = actionButtons(desk, this.prompt, id);
      const name = el("span", { class: "rc-name" }, desk.name(id));
      return (
        buttons.length > 0 &&
        el(
          "div",
          { class: "rc-buttons rc-actions", role: "group", "aria-label": t("Act.Actions", { name: desk.name(id) }) },
          name,
          buttons,
        )
      );
    });
  }

  /**
   * The referee acts with anyone, at any time.
   * @param {Desk} desk
   */
  #anyone(desk) {
    const { combatants, active, moment, phase } = desk.view;
    const ids = [...new Set([...active, ...Object.keys(combatants)])];
    if (!ids.length) return [];
    const id = this.#chosen.moment === moment && this.#chosen.id in combatants ? this.#chosen.id : ids[0];
    const chooser = select(combatantOptions(desk, ids), id, { "data-key": "anyone" });
    chooser.addEventListener("change", () => this.#choose(chooser.value));
    const parts = [
      el("label", { class: "rc-field" }, el("span", {}, t("Act.With")), chooser),
      desk.offer("declare", id) && this.declaring.row(desk, [id]),
      el("div", { class: "rc-buttons rc-actions" }, actionButtons(desk, this.prompt, id, { dimmed: phase === "act" })),
    ];
    return phase === "act" ? parts : [folded("anyone", t("Act.Anyone"), parts)];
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

/** @param {Desk} desk */
function status(desk) {
  const { phase, round, waiting, waiting_for_referee, throwing, active, order } = desk.view;
  const names = (/** @type {string[]} */ ids) => ids.map((id) => desk.name(id));
  if (phase === "setup" || phase === "ended")
    return t(`Status.${phase}`, { preset: desk.catalogue.presets[desk.view.preset]?.label ?? desk.view.preset });
  if (phase === "act") {
    const count = order.find((place) => place.id === active[0])?.total;
    return count === undefined
      ? t("Status.Referee", { round })
      : t("Status.Turn", { round, count, names: desk.names(active, 3) });
  }
  const awaited = [...names(waiting.length ? waiting : throwing), ...(waiting_for_referee ? [t("TheReferee")] : [])];
  const text = t(throwing.length ? "Status.Throwing" : "Status.Declaring", { round, names: listNames(awaited, 5) });
  const { seconds } = desk.host;
  const timer =
    seconds != null && el("b", { role: "timer", "aria-live": "off" }, ` ${t("Status.Seconds", { seconds })}`);
  return awaited.length ? [text, timer] : t("Status.Held", { round });
}
