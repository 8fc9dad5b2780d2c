// Applies the service's effects to Foundry, to all actors at once, and then tells the service how that went.

import { combatOf } from "../state/encounters.js";
import { notify } from "../state/notices.js";
import { t } from "../state/text.js";
import { sendOrNotify } from "./commands.js";
import { enqueue, track, withSheet } from "./queue.js";
import { sendRoster } from "./send-roster.js";
import { hitPointsField, hitPointsOf } from "./sheets.js";
import { isMarkedDefeated, setStatus } from "./statuses.js";
import { markDefeated } from "./write-combat.js";
import { changeHitPoints, changeSpell, isOnSheet } from "./write-sheet.js";

/** @import { Applying, ModuleState } from "../state/state.js" */

/** The most effects that one command can acknowledge. */
const BATCH = 500;
const IDLE_MS = 250;

/**
 * Returns whether the referee must confirm an effect before it is applied.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 */
export function awaitsConfirmation(state, effect) {
  const asks = game.settings.get("roundcaller", "damage") === "confirm" && Boolean(hitPointsField(state));
  return effect.waits_for === "answer" || (asks && effect.waits_for === "referee");
}

/** @param {Protocol.Effect} effect */
export function changesHitPoints({ kind }) {
  return kind === "damage" || kind === "heal";
}

/**
 * Begins those of an encounter's effects that are due. An actor's later ones wait until these are acknowledged.
 * @param {ModuleState} state
 * @param {string} encounter
 */
export function applyEffects(state, encounter) {
  const { applying, confirmed } = state.sync;
  /** One that reached its sheet while the service was away has only to be acknowledged. */
  const isDue = (/** @type {Protocol.Effect} */ one) =>
    confirmed.has(one.id) ||
    (one.waits_for !== "wound" && !awaitsConfirmation(state, one)) ||
    isOnSheet(one, encounter, actorOf(one, encounter));
  const all = state.fights.get(encounter)?.view.effects ?? [];
  const report = (/** @type {string} */ fight) => void enqueue(state, () => acknowledge(state, fight));
  // An actor that has more to come is reported at once, since another's write in its batch may hang.
  for (const one of all) {
    const work = applying.get(one.character);
    if (work?.isWritten && !work.effects.some(({ id }) => id === one.id) && isDue(one)) report(work.encounter);
  }
  const due = all.filter((one) => !applying.has(one.character) && isDue(one));
  const begun = [...Map.groupBy(due, (one) => one.character)].map(([character, effects]) => {
    /** @type {Applying} */
    const work = { encounter, effects, skipped: [], isWritten: false };
    applying.set(character, work);
    return applyToActor(state, work).then(() => void Object.assign(work, { isWritten: true }));
  });
  if (!begun.length) return;
  // If one write hangs, the others are reported when the wait is given up, and that one whenever it ends.
  const every = Promise.all(begun).then(whenIdle);
  every.then(() => report(encounter));
  track(state, every).then(() => report(encounter));
}

/** Lets any click that has already arrived go ahead of our report. Not every browser can say when it is idle. */
function whenIdle() {
  // A tab that is out of sight may get no idle time, and its timers are slowed.
  if (document.hidden) return;
  return new Promise((resolve) => window.requestIdleCallback?.(resolve, { timeout: IDLE_MS }) ?? resolve(undefined));
}

/**
 * @param {ModuleState} state
 * @param {string} encounter
 */
async function acknowledge(state, encounter) {
  const { applying, confirmed, encounters } = state.sync;
  const written = [...applying].filter(([, work]) => work.encounter === encounter && work.isWritten);
  if (!written.length) return;
  // The roster says how much each wound really took, and whether a status was changed by hand meanwhile.
  const sync = encounters.get(encounter);
  const reported = Boolean(sync && (await sendRoster(state, encounter, sync)));
  for (const [character] of written) applying.delete(character);
  const ids = written.flatMap(([, { effects }]) => effects.map(({ id }) => id));
  const failed = new Set(written.flatMap(([, { skipped }]) => skipped));
  for (const id of ids) confirmed.delete(id);
  for (let start = 0; start < ids.length; start += BATCH) {
    const effects = ids.slice(start, start + BATCH);
    const args = { effects, skipped: effects.filter((id) => failed.has(id)), reported };
    await sendOrNotify(state, encounter, { type: "acknowledge", args });
  }
  // These actors may be in other fights, which have heard nothing of them meanwhile.
  for (const other of [...state.fights.keys()].filter((one) => one !== encounter)) {
    const ofOther = encounters.get(other);
    if (ofOther) await sendRoster(state, other, ofOther);
    applyEffects(state, other);
  }
}

/**
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 */
export function actorOf(effect, encounter) {
  const combatant = combatOf(encounter)?.combatants.get(effect.combatant);
  return combatant ? combatant.actor : /** @type {Actor | null} */ (fromUuidSync(effect.character));
}

/**
 * Makes all the changes to its hit points in one write, and then the others in their order.
 * @param {ModuleState} state
 * @param {Applying} work
 */
async function applyToActor(state, { encounter, effects, skipped }) {
  /** @type {(some: Protocol.Effect[], apply: () => Promise<Protocol.Effect[]>) => Promise<void>} */
  const attempt = async (some, apply) => {
    // A game system or another module may refuse the update. A retry would fail too, so the referee is notified.
    const applied = await apply().catch((error) => {
      console.error(error);
      const had = some.filter((one) => isOnSheet(one, encounter, actorOf(one, encounter)));
      for (const { text } of some.filter((one) => !had.includes(one))) notify(t("Notice.NotApplied", { text }));
      return had;
    });
    skipped.push(...some.filter((one) => !applied.includes(one)).map(({ id }) => id));
  };
  const wounds = effects.filter(changesHitPoints);
  if (wounds.length) {
    const change = async () => changeHitPoints(state, wounds, encounter, actorOf(wounds[0], encounter));
    await attempt(wounds, () => withSheet(state, wounds[0].character, change));
  }
  for (const effect of effects.filter((one) => !wounds.includes(one))) {
    await attempt([effect], async () => ((await applyOther(state, effect, encounter)) ? [effect] : []));
  }
}

/**
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 * @returns {Promise<boolean>} Whether Foundry now shows what it can of the effect.
 */
async function applyOther(state, effect, encounter) {
  const actor = actorOf(effect, encounter);
  switch (effect.kind) {
    case "condition":
    case "condition-ended":
      return !effect.status || setStatus(actor, effect.status, { active: effect.kind === "condition" });
    case "defeated":
      return setDefeated(state, effect, encounter, true);
    case "revived":
      // The hit points that Undo gave back may not have reached the sheet. A mark of our own comes off regardless.
      return Boolean(effect.reverses || hitPointsOf(state, actor) > 0) && setDefeated(state, effect, encounter, false);
    case "spell-cast":
    case "spell-lost":
    case "spell-restored":
      return changeSpell(state, effect, encounter, actor);
    default:
      return true;
  }
}

/**
 * Marks a combatant as the tracker's Defeated button does, or takes the mark off.
 * @param {ModuleState} state
 * @param {Protocol.Effect} effect
 * @param {string} encounter
 * @param {boolean} defeated
 */
async function setDefeated(state, effect, encounter, defeated) {
  const combatant = combatOf(encounter)?.combatants.get(effect.combatant);
  if (combatant) await markDefeated(state, encounter, combatant, defeated);
  const how = { active: defeated, overlay: true };
  const onActor = await setStatus(actorOf(effect, encounter), CONFIG.specialStatusEffects.DEFEATED, how);
  if (!combatant || !combatOf(encounter)?.combatants.has(effect.combatant)) return onActor;
  if (isMarkedDefeated(combatant) !== defeated) throw new Error("The Defeated mark was refused.");
  return true;
}
