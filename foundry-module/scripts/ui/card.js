import { el } from "./dom.js";
import { listNames, signed } from "./text.js";

/** @import { Translate } from "./text.js" */

/**
 * Returns what a chat card shows of a result: its lines, and the order if a line announces it.
 * @param {Protocol.Line[]} lines
 * @param {Pick<RC.View, "order" | "combatants">} view
 * @returns {RC.Card}
 */
export function cardOf(lines, view) {
  const order = lines.some((line) => line.announces_order) ? namedOrder(view) : [];
  return { lines: lines.filter((line) => !line.quiet), order };
}

/** @param {Pick<RC.View, "order" | "combatants">} view */
export function namedOrder(view) {
  return view.order.map((entry) => ({ ...entry, name: view.combatants[entry.id].name }));
}

/**
 * @param {Translate} t
 * @param {RC.Card} card
 */
export function drawCard(t, { lines, order }) {
  return lines.map((line) =>
    line.announces_order
      ? el("div", {}, el("p", { class: "rc-title" }, line.text), drawOrder(t, order))
      : drawLine(t, line),
  );
}

/**
 * @param {Translate} t
 * @param {Protocol.Line} line
 */
export function drawLine(t, { text, roll }) {
  return el("div", { class: "rc-line" }, el("p", {}, text), roll && drawSum(t, roll));
}

/**
 * Draws the order. Combatants with the same turn, dice and modifiers share a row.
 * @param {Translate} t
 * @param {RC.NamedOrderEntry[]} order
 */
export function drawOrder(t, order) {
  const rows = [...Map.groupBy(order, (entry) => `${entry.turn} ${explain(t, entry)}`).values()];
  const simultaneous = (/** @type {RC.OrderEntry} */ entry) =>
    order.some((other) => other.rank === entry.rank && other.turn !== entry.turn);
  const draw = (/** @type {RC.NamedOrderEntry[]} */ entries) =>
    el(
      "li",
      {},
      el("span", { class: "rc-count" }, entries[0].total),
      el(
        "div",
        {},
        el(
          "span",
          { class: "rc-name" },
          listNames(
            t,
            entries.map((entry) => entry.name),
          ),
        ),
        simultaneous(entries[0]) && el("span", { class: "rc-aside" }, ` ${t("Card.Simultaneous")}`),
        entries[0].modifiers && drawSum(t, entries[0], false),
      ),
    );
  return el("ol", { class: "rc-order" }, rows.map(draw));
}

/**
 * Draws a roll's dice, each modifier by name, and the total.
 * @param {Translate} t
 * @param {RC.Sum} sum
 */
function drawSum(t, { faces = [], modifiers = [], total, entered, roll_off, before_defenses }, withTotal = true) {
  return el(
    "p",
    { class: "rc-sum" },
    faces.map((face) => el("span", { class: "rc-face" }, face)),
    entered && el("span", {}, t("Card.Entered")),
    modifiers.map((modifier) => el("span", {}, modifierText(modifier))),
    withTotal && faces.length + modifiers.length > 1 && el("b", {}, `= ${total}`),
    before_defenses && el("span", {}, t("Card.BeforeDefenses")),
    roll_off && el("span", {}, t("Card.RollOff", { faces: roll_off.join(", ") })),
  );
}

/** @param {Protocol.Modifier} modifier */
export function modifierText({ label, value }) {
  return `${signed(value)} ${label}`;
}

/**
 * Returns a roll's dice and modifiers as plain text, for a tooltip.
 * @param {Translate} t
 * @param {RC.Sum} sum
 */
export function explain(t, { faces = [], modifiers = [] }) {
  return [faces.length ? t("Card.Rolled", { faces: faces.join(", ") }) : [], modifiers.map(modifierText)]
    .flat()
    .join("  ");
}

/**
 * @param {Protocol.Catalogue} catalogue
 * @param {RC.Combatant} who
 */
export function drawMarks(catalogue, who) {
  return who.marks.map((mark) => el("span", { class: "rc-mark", "data-mark": mark }, catalogue.marks[mark] ?? mark));
}
