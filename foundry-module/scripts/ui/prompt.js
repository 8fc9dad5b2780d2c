import { button, el, island } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { drawForm, retarget } from "./form.js";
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
  /** @type {number | undefined} */
  #askedAt;
  /** @type {string | undefined} */
  #target;
  #sending = false;

  /**
   * @param {() => Desk | undefined} desk the latest
   * @param {{ showing?: (showing: boolean) => void, accepted?: (request: RC.Request) => void }} on
   */
  constructor(desk, on) {
    this.desk = desk;
    this.on = on;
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
    if (!this.element.contains(opener)) this.#opener = opener?.matches(":focus-visible") ? opener : null;
    this.#form?.remove();
    this.#form = drawForm(desk, errand, {
      submit: (request) => this.send(request),
      cancel: () => this.close(),
      reopen: (other) => this.open(other),
    });
    this.element.append(this.#form);
    this.#openedIn = stage(desk);
    this.#target = desk.host.target;
    this.#say([]);
    this.focus();
  }

  focus() {
    /** @type {HTMLElement | null | undefined} */ (this.#form?.querySelector("[type=submit]"))?.focus();
  }

  /** @param {RC.Request} request */
  async send(request, confirmed = false) {
    const desk = this.desk();
    if (!desk || this.#sending) return;
    const { confirm, expect } = desk.offer(request.type) ?? {};
    // A question is answered for the moment at which it was asked.
    const again = (/** @type {object} */ more) => () => this.send({ expect, ...request, ...more }, true);
    if (confirm && !confirmed) return this.#ask(confirm, t("Prompt.Yes"), again({}));
    this.#sending = true;
    const reply = await (request.type === "declare" ? declareWithFollowers(desk, request) : desk.send(request));
    this.#sending = false;
    if (reply.type === "result") {
      this.close();
      this.on.accepted?.(request);
    } else if (reply.overridable && desk.referee) {
      this.#ask(reply.message, t("Prompt.Override"), again({ override: true }));
    } else this.#ask(refusalText(reply));
  }

  close() {
    const hadFocus = this.element.contains(this.element.ownerDocument.activeElement);
    this.#form?.remove();
    this.#form = undefined;
    this.#say([]);
    if (hadFocus) /** @type {HTMLElement | null} */ (this.#opener)?.focus();
  }

  /** A form lasts for one phase of one round, and a question for one turn. */
  refresh() {
    const desk = this.desk();
    if (this.#form && this.#openedIn !== stage(desk)) this.close();
    if (this.#notice.hasChildNodes() && this.#askedAt !== desk?.view.moment) this.#say([]);
    const target = desk?.host.target;
    if (this.#form && target && target !== this.#target) retarget(this.#form, target);
    this.#target = target;
  }

  /**
   * @param {string} text
   * @param {string} [label]
   * @param {() => unknown} [go]
   */
  #ask(text, label, go) {
    const dismiss = button("dismiss", t(go ? "Form.Cancel" : "Prompt.Dismiss"), () => this.#say([]));
    const buttons = el("div", { class: "rc-buttons" }, go && button("go", label, go), dismiss);
    this.#askedAt = this.desk()?.view.moment;
    this.#say([el("div", { class: "rc-notice" }, el("p", {}, text), buttons)]);
  }

  /** @param {Node[]} notice */
  #say(notice) {
    this.#notice.replaceChildren(...notice);
    this.on.showing?.(Boolean(this.#form || notice.length));
  }
}

/** @param {Desk | undefined} desk */
function stage(desk) {
  return `${desk?.view.round} ${desk?.view.phase}`;
}

/**
 * A player's retainers attack unless told otherwise, so that one answer does for the player.
 * The last answer that is awaited makes the dice fall, so it is sent last.
 * @param {Desk} desk
 * @param {RC.Request} request
 */
async function declareWithFollowers(desk, request) {
  const { combatants, waiting } = desk.view;
  const { combatants: named, standing } = /** @type {{ combatants: string[], standing?: boolean }} */ (request.args);
  const silent = desk.own.filter((id) => waiting.includes(id) && combatants[id].follows && !combatants[id].caster);
  if (desk.referee || !silent.length || named.some((id) => combatants[id]?.follows)) return desk.send(request);
  const followers = () => desk.send({ type: "declare", args: { combatants: silent, action: "attack", standing } });
  if (named.some((id) => waiting.includes(id))) return followers().then(() => desk.send(request));
  const reply = await desk.send(request);
  return reply.type === "result" ? followers() : reply;
}
