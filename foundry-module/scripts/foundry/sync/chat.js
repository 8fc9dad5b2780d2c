// Posts chat cards. A card is stored in flags, because Foundry expands `[[…]]` and `@UUID[…]` in a message's content.

import { cardOf, sidesOf } from "../../ui/cards/card.js";
import { t } from "../state/text.js";

/** @import { ModuleState } from "../state/state.js" */

const MAX_REFEREE_CARDS = 200;

/**
 * Keeps the referee's fuller card in this tab. It cannot be whispered, because every browser receives every whisper.
 * @param {ModuleState} state
 * @param {Protocol.Result} result
 */
export function keepRefereeCard({ refereeCards, catalogue }, { id, command, referee }) {
  refereeCards.set(id, cardOf(linesToPost(command, referee.lines), referee.view, catalogue));
  if (refereeCards.size > MAX_REFEREE_CARDS) refereeCards.delete(refereeCards.keys().next().value ?? "");
}

/**
 * Returns the lines that are worth a card. A player's own die is, as the order waits for the last of them.
 * @param {string} command
 * @param {Protocol.Line[]} lines
 */
export function linesToPost(command, lines) {
  const loud = lines.filter((line) => !line.quiet);
  return command === "throw" && !loud.length ? lines.map((line) => ({ ...line, quiet: false })) : loud;
}

/** @param {string} id A result's. */
export function hasCard(id) {
  return game.messages.some((message) => message.flags.roundcaller?.result === id && isFromReferee(message));
}

/**
 * Returns whether a referee wrote a message as it stands, in their own name or a player's.
 * A player can put any flag on a message of their own, but Foundry's server records who last wrote it.
 * @param {ChatMessage} message
 */
export function isFromReferee({ author, _stats }) {
  return Boolean(author?.isGM || game.users.get(_stats?.lastModifiedBy ?? "")?.isGM);
}

/**
 * Returns the player who sent a command, if its dice are their own. Dice So Nice shows a message's dice as its author's.
 * @param {Protocol.Result} result
 * @param {RC.Card} card
 */
function playerWhoRolled({ id, command, referee }, { lines, order }) {
  const sender = game.users.get(id.split(".").at(-2) ?? "");
  const [roll] = lines.flatMap((line) => line.roll ?? []);
  if (!sender?.id || sender.isGM || order.length || !(roll || command === "throw")) return undefined;
  const owners = roll?.combatant ? referee.view.combatants[roll.combatant]?.owners : [sender.id];
  return owners?.includes(sender.id) ? sender.id : undefined;
}

/**
 * Posts a result's public lines as one chat message, with its dice, unless that has been done.
 * @param {ModuleState} state
 * @param {Protocol.Result} result
 */
export async function postCard(state, result) {
  const { id, command, referee } = result;
  const { lines, view } = result.public;
  const card = cardOf(linesToPost(command, lines), view, state.catalogue);
  const { posting } = state.sync;
  if (!card.lines.length || posting.has(id) || hasCard(id)) return;
  // Only the players' faces are public. A die that several combatants share is shown once.
  const dieOf = new Map(referee.view.order.map((entry) => [entry.id, entry.die]));
  const shared = new Map(card.order.filter((entry) => entry.faces).map((entry) => [dieOf.get(entry.id), entry]));
  const rolls = [...card.lines.flatMap((line) => line.roll ?? []), ...shared.values()].flatMap(foundryRolls);
  // Dice So Nice can be told to pass over initiative, which it knows by this flag.
  const initiativeOnly = card.order.length > 0 && !card.lines.some((line) => line.roll);
  posting.add(id);
  const message = await ChatMessage.create({
    author: playerWhoRolled(result, card) ?? game.user.id,
    speaker: { alias: t("Title") },
    content: `<p>${foundry.utils.escapeHTML(t("Card.NeedsModule"))}</p>`,
    rolls,
    sound: rolls.length ? CONFIG.sounds.dice : undefined,
    flags: { roundcaller: { result: id, card }, ...(initiativeOnly && { core: { initiativeRoll: true } }) },
  }).finally(() => posting.delete(id));
  // If the server has not recorded who wrote it, no tab would draw a player's card, so it becomes the referee's.
  if (message && !isFromReferee(message)) await message.update({ author: game.user.id });
}

/**
 * Wraps the service's faces in a Foundry roll, so that dice animations show them. Real dice that were entered get none.
 * @param {RC.Sum} roll
 */
function foundryRolls(roll) {
  const bySides = Map.groupBy(roll.entered ? [] : (roll.faces ?? []), (_, at) => sidesOf(roll)[at]);
  return [...bySides].flatMap(([sides, faces]) => (sides ? rollOf(sides, faces) : []));
}

/**
 * @param {number} sides
 * @param {number[]} faces
 */
function rollOf(sides, faces) {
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
  return Roll.fromJSON(JSON.stringify(roll));
}
