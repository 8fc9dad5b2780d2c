import { el } from "./dom.js";
import { listNames, signed, t } from "./text.js";

/**
 * @param {RC.Line[]} lines
 * @param {RC.PublicView} view
 * @returns {RC.Card}
 */
export function cardOf(lines, view) {
  const order = lines.some((line) => line.announces_order) ? namedOrder(view) : [];
  return { lines: lines.filter((line) => !line.quiet), order };
}

/** @param {RC.PublicView} view */
export function namedOrder(view) {
  return view.order.map((place) => ({ ...place, name: view.combatants[place.id].name }));
}

/** @param {RC.Card} card */
export function drawCard({ lines, order }) {
  return lines.map((line) =>
    line.announces_order ? el("div", {}, el("p", { class: "rc-title" }, line.text), drawOrder(order)) : drawLine(line),
  );
}

/** @param {RC.Line} line */
export function drawLine({ text, roll }) {
  return el("div", { class: "rc-line" }, el("p", {}, text), roll && drawSum(roll));
}

/**
 * Those who share a turn and a reason for it share a row.
 * @param {RC.NamedPlace[]} order
 */
export function drawOrder(order) {
  const rows = [...Map.groupBy(order, (place) => `${place.turn} ${explain(place)}`).values()];
  const simultaneous = (/** @type {RC.Place} */ place) =>
    order.some((other) => other.rank === place.rank && other.turn !== place.turn);
  const draw = (/** @type {RC.NamedPlace[]} */ places) =>
    el(
      "li",
      {},
      el("span", { class: "rc-count" }, places[0].total),
      el(
        "div",
        {},
        el("span", { class: "rc-name" }, listNames(places.map((place) => place.name))),
        simultaneous(places[0]) && el("span", { class: "rc-aside" }, ` ${t("Card.Simultaneous")}`),
        places[0].modifiers && drawSum(places[0], false),
      ),
    );
  return el("ol", { class: "rc-order" }, rows.map(draw));
}

/**
 * The dice, each modifier by name, and the total.
 * @param {RC.Sum} sum
 */
function drawSum({ faces = [], modifiers = [], total, entered, roll_off }, withTotal = true) {
  return el(
    "p",
    { class: "rc-sum" },
    faces.map((face) => el("span", { class: "rc-face" }, face)),
    entered && el("span", {}, t("Card.Entered")),
    modifiers.map((modifier) => el("span", {}, modifierText(modifier))),
    withTotal && faces.length + modifiers.length > 1 && el("b", {}, `= ${total}`),
    roll_off && el("span", {}, t("Card.RollOff", { faces: roll_off.join(", ") })),
  );
}

/** @param {RC.Modifier} modifier */
export function modifierText({ label, value }) {
  return `${signed(value)} ${label}`;
}

/**
 * The same as plain text, for a tooltip.
 * @param {RC.Sum} sum
 */
export function explain({ faces = [], modifiers = [] }) {
  return [faces.length ? t("Card.Rolled", { faces: faces.join(", ") }) : [], modifiers.map(modifierText)]
    .flat()
    .join("  ");
}

/**
 * @param {RC.Catalogue} catalogue
 * @param {RC.Combatant} who
 */
export function drawMarks(catalogue, who) {
  return who.marks.map((mark) => el("span", { class: "rc-mark", "data-mark": mark }, catalogue.marks[mark] ?? mark));
}
