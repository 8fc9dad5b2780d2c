import { button, el, island, redraw, select } from "./dom.js";
import { combatantOptions } from "./fields.js";
import { kindOf, refusalText, t } from "./text.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** What was read, what was guessed and what is missing. A correction is made here once, and remembered. */
export class Roster {
  element = island("rc-roster");
  #notice = el("p", { role: "alert", class: "rc-alert" });
  #list = el("div", { class: "rc-body" });
  /** @type {RC.Review} */
  #review = {};
  #reviewed = "";
  /** The entries whose every fact is shown, and those whose members are listed one by one. */
  #unfolded = new Set();
  #apart = new Set();

  /** @param {() => Desk | undefined} desk the latest */
  constructor(desk) {
    this.desk = desk;
    this.element.append(el("p", { class: "rc-aside" }, t("Roster.Hint")), this.#notice, this.#list);
  }

  async draw() {
    const desk = this.desk();
    if (!desk) return;
    const state = JSON.stringify([desk.view.combatants, desk.view.variants]);
    if (state !== this.#reviewed) {
      this.#reviewed = state;
      const reply = await desk.host.send({ type: "review" });
      if (reply.type === "result" && reply.review) this.#review = reply.review;
    }
    const latest = this.desk() ?? desk;
    const entries = this.#entries(latest).map((ids) => this.#entry(latest, ids));
    redraw(this.#list, entries.length ? entries : [el("p", {}, t("Roster.Empty"))]);
  }

  /**
   * Twelve orcs that are alike in everything are one entry.
   * @param {Desk} desk
   */
  #entries(desk) {
    const likeness = (/** @type {string} */ id) => {
      const { name, side, owners, leader, group } = desk.view.combatants[id];
      return owners || this.#apart.has(id) ? id : JSON.stringify([kindOf(name), side, leader, group, this.#review[id]]);
    };
    return [
      ...Map.groupBy(
        desk.own.filter((id) => id in this.#review),
        likeness,
      ).values(),
    ];
  }

  /**
   * @param {Desk} desk
   * @param {string[]} ids
   */
  #entry(desk, ids) {
    const [id] = ids;
    const who = desk.view.combatants[id];
    const title = ids.length > 1 ? desk.names(ids, 3) : combatantOptions(desk, ids)[0][1];
    const facts = Object.entries(this.#review[id]).filter(([name]) => name in desk.catalogue.facts);
    const all = this.#unfolded.has(id);
    const shown = facts.filter(([, { needed, note }]) => all || needed || note);
    const counts = ["missing", "guessed"].map((source) => {
      const count = facts.filter(([, fact]) => fact.needed && fact.source === source).length;
      return (
        count > 0 && el("span", { class: "rc-mark", "data-source": source }, t(`Roster.Count.${source}`, { count }))
      );
    });
    const assign = (/** @type {string} */ field) => async (/** @type {Event} */ event) => {
      const value = typed(event);
      const accepted = await this.#send([{ type: "roster", args: { set: ids.map((id) => ({ id, [field]: value })) } }]);
      if (accepted && field === "leader") desk.host.rememberFollower?.(id, Boolean(value));
    };
    const others = combatantOptions(
      desk,
      desk.own.filter(
        (other) =>
          !ids.includes(other) && (desk.view.combatants[other].owners || other === who.leader || desk.own.length < 40),
      ),
    );
    const change = (/** @type {Set<string>} */ set, /** @type {string[]} */ members) => () => {
      for (const member of members) if (!set.delete(member)) set.add(member);
      this.draw();
    };
    return el(
      "section",
      { class: "rc-entry", "aria-label": title },
      el(
        "p",
        { class: "rc-row-head" },
        el("span", { class: "rc-name" }, title),
        el("span", { class: "rc-aside" }, t(`Side.${who.side}`)),
        counts,
      ),
      el(
        "div",
        { class: "rc-facts" },
        shown.map(([name, fact]) => this.#fact(desk, ids, name, fact)),
        !who.owners &&
          cell(
            t("Roster.Group"),
            el("input", {
              type: "text",
              maxlength: 200,
              value: who.group,
              placeholder: t(`Side.${who.side}`),
              "data-key": `group ${ids}`,
              change: assign("group"),
            }),
          ),
        cell(
          t("Roster.Leader"),
          select([["", t("Form.None")], ...others], who.leader ?? "", {
            "data-key": `leader ${ids}`,
            change: assign("leader"),
          }),
        ),
      ),
      el(
        "div",
        { class: "rc-buttons rc-actions" },
        button(`all ${id}`, t("Roster.AllFacts"), change(this.#unfolded, [id]), { "aria-pressed": String(all) }),
        ids.length > 1 && button(`apart ${ids}`, t("Roster.Apart"), change(this.#apart, ids)),
      ),
    );
  }

  /**
   * @param {Desk} desk
   * @param {string[]} ids
   * @param {string} name
   * @param {RC.Review[string][string]} fact
   */
  #fact(desk, ids, name, { value, source, note, needed }) {
    const { label, type, choices } = desk.catalogue.facts[name];
    const correct = (/** @type {Event} */ event) =>
      this.#send(
        ids.map((combatant) => ({
          type: "correct",
          args: { combatant, facts: { [name]: typed(event) }, remember: true },
        })),
      );
    const attributes = { "data-key": `${name} ${ids}`, change: correct };
    const options = type === "boolean" ? { true: t("Form.Yes"), false: t("Form.No") } : choices;
    const control = options
      ? select([["", t("Form.None")], ...Object.entries(options)], String(value ?? ""), attributes)
      : el("input", { type: "text", maxlength: 60, value: String(value ?? ""), ...attributes });
    const origin = [t(`Roster.Source.${source}`), note].filter(Boolean).join(": ");
    return cell(label, control, el("small", { "data-source": needed || note ? source : null }, origin));
  }

  /** @param {RC.Request[]} requests */
  async #send(requests) {
    this.#notice.textContent = "";
    const before = JSON.stringify(this.#review);
    for (const request of requests) {
      const reply = await this.desk()?.host.send(request);
      if (reply?.type === "error") this.#refuse(reply);
      // Those of one stat block share what is remembered, so one correction may have done for all.
      if (reply?.type !== "result" || (requests.length > 1 && this.#alike(requests))) break;
    }
    if (before === JSON.stringify(this.#review)) this.#reviewed = "";
    this.draw();
    return !this.#notice.textContent;
  }

  /**
   * A refused choice is taken back. Refused text stays, to be mended.
   * @param {RC.Refusal} refusal
   */
  #refuse(refusal) {
    this.#notice.textContent = refusalText(refusal).replace(/^(args\.\S+|leader:) /, "");
    this.#notice.scrollIntoView({ block: "nearest" });
    for (const option of this.#list.querySelectorAll("option")) option.selected = option.defaultSelected;
  }

  /** @param {RC.Request[]} requests */
  #alike(requests) {
    const facts = requests.map(({ args }) =>
      JSON.stringify(this.desk()?.view.combatants[String(args?.combatant)]?.facts),
    );
    return new Set(facts).size === 1;
  }
}

/**
 * @param {string} label
 * @param {...Node} content
 */
function cell(label, ...content) {
  return el("label", {}, el("span", {}, label), content);
}

/**
 * Blank takes a correction back.
 * @param {Event} event
 */
function typed(event) {
  return /** @type {HTMLInputElement} */ (event.target).value.trim() || null;
}
