// Chat cards. Foundry expands `[[…]]` and `@UUID[…]` in a message's content, so a card is drawn from its flags.

import { cardOf, drawCard } from "../ui/card.js";
import { el } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { table } from "./table.js";

const KEPT = 200;
/** Every browser gets every whisper, so the referee's fuller cards stay in this tab. @type {Map<string, RC.Card>} */
const refereeCards = new Map();

/** @param {RC.Result} result */
export function keepRefereeCard({ id, referee }) {
  refereeCards.set(id, cardOf(referee.lines, referee.view));
  if (refereeCards.size > KEPT) refereeCards.delete(refereeCards.keys().next().value ?? "");
}

/** @param {RC.Result} result */
export async function postCard({ id, referee, public: { lines, view } }) {
  const card = cardOf(lines, view);
  if (!card.lines.length) return;
  const dice = table.catalogue?.procedures[String(view.variants.procedure)]?.dice ?? "";
  // Only the players' faces are public. A die that several share is rolled once.
  const dieOf = new Map(referee.view.order.map((place) => [place.id, place.die]));
  const shared = new Map(card.order.filter((place) => place.faces).map((place) => [dieOf.get(place.id), place]));
  const initiative = [...shared.values()].map((place) => ({ ...place, dice }));
  const rolls = [...card.lines.flatMap((line) => line.roll ?? []), ...initiative].flatMap(foundryRoll);
  await ChatMessage.create({
    speaker: { alias: t("Title") },
    content: `<p>${foundry.utils.escapeHTML(t("Card.NeedsModule"))}</p>`,
    rolls,
    sound: rolls.length ? CONFIG.sounds.dice : undefined,
    flags: { roundcaller: { result: id, card } },
  });
}

/**
 * The service's faces as a Foundry roll, so that dice animations show them. Real dice have been seen already.
 * @param {RC.Sum & { dice: string }} roll
 */
function foundryRoll({ dice, faces = [], entered }) {
  const sides = Number(dice.match(/d(\d+)/)?.[1]);
  if (entered || !faces.length || !sides) return [];
  const results = faces.map((result) => ({ result, active: true }));
  const die = {
    class: "Die",
    options: {},
    evaluated: true,
    number: faces.length,
    faces: sides,
    modifiers: [],
    results,
  };
  const total = faces.reduce((sum, face) => sum + face);
  const formula = `${faces.length}d${sides}`;
  const roll = { class: "Roll", options: {}, dice: [], formula, terms: [die], total, evaluated: true };
  return [Roll.fromJSON(JSON.stringify(roll))];
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export function showCard(message, element) {
  const { result = "", card } = message.flags.roundcaller ?? {};
  // A player can put any flag on a message of their own.
  if (!card || !message.author?.isGM) return;
  const drawn = el("div", { class: "roundcaller rc-card" }, drawCard(refereeCards.get(result) ?? card));
  (element.querySelector(".message-content") ?? element).replaceChildren(drawn);
}
