import { button, el, island } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { drawForm } from "./form.js";
import { refusalText, t } from "./text.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./form.js").Errand} Errand */

/** Where a click is finished: the open form, and the service's refusal or a question. It outlives every redraw. */
export class Prompt {
  element = island("rc-prompt");
  #notice = el("div", { role: "alert" });
  /** @type {HTMLElement | undefined} */
  #form;
  /** @type {Element | null} */
  #opener = null;
  #openedIn = "";
  #sending = false;

  /**
   * @param {() => Desk | undefined} desk the latest
   * @param {(showing: boolean) => void} [onChange]
   */
  constructor(desk, onChange) {
    this.desk = desk;
    this.onChange = onChange;
    this.element.append(this.#notice);
  }

  /**
   * Sends the command at once if there is nothing to ask.
   * @param {Errand} errand
   */
  begin(errand) {
    const desk = this.desk();
    if (!desk) return;
    const { command, ids, given } = errand;
    const mayEnterDice = desk.referee && desk.catalogue.commands[command].dice.length > 0;
    if (mayEnterDice || fieldsOf(desk, command, ids[0]).length) this.open(errand);
    else this.send({ type: command, args: { ...desk.subject(command, ids), ...given } });
  }

  /** @param {Errand} errand */
  open(errand) {
    const desk = this.desk();
    if (!desk) return;
    const opener = this.element.ownerDocument.activeElement;
    if (!this.element.contains(opener)) this.#opener = opener;
    this.#form?.remove();
    this.#form = drawForm(desk, errand, {
      submit: (request) => this.send(request),
      cancel: () => this.close(),
      reopen: (other) => this.open(other),
    });
    this.element.append(this.#form);
    this.#say(desk, []);
    this.focus();
  }

  focus() {
    /** @type {HTMLElement | null | undefined} */ (this.#form?.querySelector("[type=submit]"))?.focus();
  }

  /** @param {RC.Request} request */
  async send(request, confirmed = false) {
    const desk = this.desk();
    if (!desk || this.#sending) return;
    const question = desk.offer(request.type)?.confirm;
    if (question && !confirmed) {
      this.#ask(desk, question, t("Prompt.Yes"), () => this.send(request, true));
      return;
    }
    this.#sending = true;
    if (request.type === "declare") await declareForFollowers(desk, request);
    const reply = await desk.send(request);
    this.#sending = false;
    if (reply.type === "result") this.close();
    else if (!(reply.overridable && desk.referee)) this.#ask(desk, refusalText(reply));
    else this.#ask(desk, reply.message, t("Prompt.Override"), () => this.send({ ...request, override: true }, true));
  }

  close() {
    const hadFocus = this.element.contains(this.element.ownerDocument.activeElement);
    this.#form?.remove();
    this.#form = undefined;
    this.#say(undefined, []);
    if (hadFocus) /** @type {HTMLElement | null} */ (this.#opener)?.focus();
  }

  /** What was opened for one phase of one round must not be answered in another. */
  refresh() {
    if (this.#openedIn && this.#openedIn !== stage(this.desk())) this.close();
  }

  /**
   * @param {Desk} desk
   * @param {string} text
   * @param {string} [label]
   * @param {() => unknown} [go]
   */
  #ask(desk, text, label, go) {
    const dismiss = button("dismiss", t(go ? "Form.Cancel" : "Prompt.Dismiss"), () => this.#say(desk, []));
    const buttons = el("div", { class: "rc-buttons" }, go && button("go", label, go), dismiss);
    this.#say(desk, [el("div", { class: "rc-notice" }, el("p", {}, text), buttons)]);
  }

  /**
   * @param {Desk | undefined} desk
   * @param {Node[]} notice
   */
  #say(desk, notice) {
    this.#notice.replaceChildren(...notice);
    const showing = Boolean(this.#form || notice.length);
    this.#openedIn = showing ? stage(this.desk() ?? desk) : "";
    this.onChange?.(showing);
  }
}

/** @param {Desk | undefined} desk */
function stage(desk) {
  return `${desk?.view.round} ${desk?.view.phase}`;
}

/**
 * A player's retainers attack unless told otherwise, so that one answer does for the player.
 * They go first, because the last answer makes the dice fall.
 * @param {Desk} desk
 * @param {RC.Request} request
 */
async function declareForFollowers(desk, request) {
  const { combatants, waiting } = desk.view;
  const named = /** @type {string[]} */ (request.args?.combatants);
  if (desk.referee || named.some((id) => combatants[id]?.follows)) return;
  const silent = desk.own.filter((id) => waiting.includes(id) && combatants[id].follows && !combatants[id].caster);
  if (silent.length) await desk.send({ type: "declare", args: { combatants: silent, action: "attack" } });
}
