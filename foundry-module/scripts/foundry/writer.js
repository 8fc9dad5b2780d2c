// The one tab that writes keeps Foundry and the service in step, one job at a time.

import { refusalText, t } from "../ui/text.js";
import { allVariants, knownRules } from "../ui/variants.js";
import { playedOn } from "./adopt.js";
import { postCard } from "./chat.js";
import { millisecondsLeft, nextCountdown } from "./countdown.js";
import { applyEffect, awaitsConfirmation } from "./effects.js";
import { combatOf, encounterOf, flagsOf, isOurs, standingEncounter, worldPrefix } from "./encounters.js";
import { mirror } from "./mirror.js";
import { notifyOnce } from "./notices.js";
import { changedBatches, noteSent, rosterOf, rosterOfTokens } from "./roster.js";
import { sheetSetting } from "./sheets.js";
import { ask, table } from "./table.js";

/** Writes in quick succession for one result. Past this, another module is undoing them, and would for ever. */
const MAX_REWRITES = 10;
const QUIET_MS = 1000;
const PATIENCE_MS = 10_000;
const MAX_STANDING = 50;

/**
 * An encounter that this tab has taken charge of.
 * @typedef {object} Charge
 * @property {import("./roster.js").Sent} roster
 * @property {string} sheets the setting last sent
 * @property {string} rules the referee's choice last seen
 * @property {number} writes
 * @property {number} [wroteAt]
 * @property {number} [timer]
 */
/** @type {Map<string, Charge>} */
const charges = new Map();
/** Tokens outside any combat that have been used lately. @type {Set<string>} */
const met = new Set();
/** @type {Set<string>} */
const due = new Set();
let queue = Promise.resolve();

/** Resolves when Foundry and the service have heard all that there is to tell so far. */
export const caughtUp = () => queue;

/**
 * A write that Foundry never answers must not hold up the rest of the evening.
 * @param {() => Promise<unknown>} job
 */
function enqueue(job) {
  queue = queue.then(async () => {
    if (!table.writer) return;
    const { promise: late, resolve } = Promise.withResolvers();
    const timer = setTimeout(() => resolve(notifyOnce(t("Notice.Slow"))), PATIENCE_MS);
    await Promise.race([job().catch(reportError), late]);
    clearTimeout(timer);
  });
  return queue;
}

/** @param {string[]} unended the table's encounters, some of whose combats may have been deleted meanwhile */
export function takeCharge(unended) {
  for (const { timer } of charges.values()) clearTimeout(timer);
  charges.clear();
  due.clear();
  for (const encounter of unended) if (encounter.startsWith(worldPrefix())) reconcile(encounter);
  reconcileAll();
}

export function reconcileAll() {
  for (const encounter of new Set([...game.combats.map(encounterOf), ...charges.keys()])) reconcile(encounter);
}

/**
 * Tells the service what changed in Foundry, and then shows the outcome. Safe to repeat.
 * @param {string} encounter
 */
export function reconcile(encounter) {
  if (!table.writer || due.has(encounter)) return queue;
  due.add(encounter);
  return enqueue(async () => {
    due.delete(encounter);
    const combat = combatOf(encounter);
    if (combat ? isOurs(combat) : encounter === standingEncounter()) return bringUpToDate(encounter, combat);
    clearTimeout(charges.get(encounter)?.timer);
    charges.delete(encounter);
    if (!combat) await ask(encounter, { type: "end" });
  });
}

/** @param {RC.Result} result of a command that changed something, whoever sent it */
export function showResult(result) {
  const charge = charges.get(result.encounter);
  if (charge) charge.writes = 0;
  enqueue(() => show(result.encounter));
  enqueue(() => postCard(result));
}

/** @param {string[]} tokens to take into the standing encounter, by uuid */
export function meet(tokens) {
  for (const token of tokens) {
    met.delete(token);
    met.add(token);
  }
  for (const token of [...met].slice(0, -MAX_STANDING)) met.delete(token);
  return reconcile(standingEncounter());
}

/**
 * @param {string} encounter
 * @param {string} id
 */
export function confirmEffect(encounter, id) {
  return enqueue(() => settleEffects(encounter, (effect) => effect.id === id));
}

/**
 * @param {string} encounter
 * @param {Combat | undefined} combat
 */
async function bringUpToDate(encounter, combat) {
  const known = charges.get(encounter);
  if (!known && !(await open(encounter))) return;
  const charge = known ?? { roster: new Map(), sheets: "", rules: JSON.stringify(chosenRules()), writes: 0 };
  await sendRules(encounter, charge);
  await sendRoster(encounter, charge, combat ? rosterOf(combat) : rosterOfTokens(met));
  const view = table.fights.get(encounter)?.view;
  if (!view) return;
  const reached = !known && combat && playedOn(combat, view);
  if (reached && !(await tell(encounter, { type: "adopt", args: reached }))) return;
  charges.set(encounter, charge);
  await show(encounter, !known);
}

/**
 * A combat that is here again after its fight ended has been restored.
 * @param {string} encounter
 */
async function open(encounter) {
  const reply = await ask(encounter, { type: "sync" });
  if (reply.type === "result") return reply.referee.view.phase !== "ended" || tell(encounter, { type: "undo" });
  if (reply.code !== "not_found" || !table.catalogue) return false;
  return tell(encounter, { type: "open", args: { ...knownRules(table.catalogue, chosenRules()), acknowledge: true } });
}

function chosenRules() {
  return game.settings.get("roundcaller", "rules");
}

/**
 * @param {string} encounter
 * @param {Charge} charge
 */
async function sendRules(encounter, charge) {
  const { catalogue } = table;
  const view = table.fights.get(encounter)?.view;
  if (!catalogue || !view) return;
  const choice = JSON.stringify(chosenRules());
  // A pack saved with a mistake in it must not change a fight in progress.
  if (catalogue.problems.length && view.phase !== "setup" && choice === charge.rules) return;
  charge.rules = choice;
  const rules = knownRules(catalogue, chosenRules());
  const { book, preset, variants } = view.chosen ?? view;
  const alike = Object.entries(allVariants(catalogue, rules)).every(([name, value]) => variants[name] === value);
  if (book !== catalogue.book || preset !== rules.preset || !alike) {
    await tell(encounter, { type: "rules", args: { ...rules } });
  }
}

/**
 * @param {string} encounter
 * @param {Charge} charge
 * @param {import("./roster.js").Entry[]} roster
 */
async function sendRoster(encounter, charge, roster) {
  const present = new Set(roster.map(({ id }) => id));
  const remove = Object.keys(table.fights.get(encounter)?.view.combatants ?? {}).filter((id) => !present.has(id));
  for (const id of remove) charge.roster.delete(id);
  const setting = sheetSetting();
  const sheets = JSON.stringify(setting);
  /** What goes with the first batch only. */
  let first = remove.length || sheets !== charge.sheets ? { remove, ...setting } : null;
  for (const set of changedBatches(roster, charge.roster)) {
    if ((first || set.length) && !(await tell(encounter, { type: "roster", args: { ...first, set } }))) return;
    noteSent(set, charge.roster);
    charge.sheets = sheets;
    first = null;
  }
}

/**
 * @param {string} encounter
 * @param {boolean} [returning] after an outage or a reload
 */
async function show(encounter, returning = false) {
  const [charge, combat, view] = [charges.get(encounter), combatOf(encounter), table.fights.get(encounter)?.view];
  if (charge && performance.now() - (charge.wroteAt ?? 0) > QUIET_MS) charge.writes = 0;
  if (charge && combat && view && isOurs(combat) && view.phase !== "ended" && charge.writes < MAX_REWRITES) {
    const kept = flagsOf(combat).countdown;
    // Time that ran out while nobody could declare is given again.
    const countdown = nextCountdown(view, returning && kept && !millisecondsLeft(kept) ? null : kept);
    clearTimeout(charge.timer);
    const roll = () => table.writer && ask(encounter, { type: "roll", expect: view.moment });
    if (countdown?.endsAt) charge.timer = window.setTimeout(roll, millisecondsLeft(countdown));
    if (await mirror(combat, view, countdown)) {
      charge.writes++;
      charge.wroteAt = performance.now();
    }
  }
  await settleEffects(encounter, (effect) => !awaitsConfirmation(effect));
}

/**
 * @param {string} encounter
 * @param {(effect: RC.Effect) => boolean} isDue
 */
async function settleEffects(encounter, isDue) {
  const effects = table.fights.get(encounter)?.view.effects?.filter(isDue) ?? [];
  for (const effect of effects) await applyEffect(effect, encounter);
  if (effects.length) await tell(encounter, { type: "acknowledge", args: { effects: effects.map(({ id }) => id) } });
}

/**
 * @param {string} encounter
 * @param {RC.Request} request
 * @returns {Promise<boolean>} whether it was accepted
 */
async function tell(encounter, request) {
  const reply = await ask(encounter, request);
  if (reply.type === "error" && reply.code !== "offline") notifyOnce(refusalText(reply));
  return reply.type === "result";
}
