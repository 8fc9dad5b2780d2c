// Foundry's own tracker buttons drive the service.

import { el } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { deskFor } from "./desks.js";
import { encounterOf, flagsOf, isRunning } from "./encounters.js";
import { notify, notifyIfRefused } from "./notices.js";
import { compare, standingOf } from "./order.js";
import { COMPARATORS, REROLLS } from "./systems.js";
import { caughtUp } from "./writer.js";

/** @typedef {import("../ui/desk.js").Desk} Desk */

/**
 * What each of Foundry's methods does on a combat that we run.
 * @type {Record<string, (desk: Desk, ids?: string | string[]) => unknown>}
 */
const BUTTONS = {
  startCombat: (desk) => move(desk, "start"),
  nextTurn: (desk) => (desk.view.phase === "act" || !game.user.isGM ? endTurn(desk) : advance(desk)),
  nextRound: (desk) => (desk.view.phase === "setup" ? advance(desk) : move(desk, "next_round")),
  previousTurn: async (desk) => notifyIfRefused(await desk.send({ type: "undo", args: { to: "turn" } })),
  previousRound: async (desk) => notifyIfRefused(await desk.send({ type: "undo", args: { to: "round" } })),
  rollAll: (desk) => (desk.view.phase !== "act" && game.user.isGM ? advance(desk) : roll(desk)),
  rollNPC: (desk) => roll(desk),
  rollInitiative: (desk, ids = []) => roll(desk, [ids].flat()),
};

/** Extends whatever class the game system has put in place, and defers to it on every combat that we do not run. */
export function extendCombat() {
  const Base = /** @type {typeof Combat} */ (CONFIG.Combat.documentClass);
  class RoundcallerCombat extends Base {}
  /** @typedef {Record<string, (this: Combat | undefined, ...args: never[]) => unknown>} Methods */
  const [theirs, ours] = /** @type {Methods[]} */ (
    /** @type {unknown} */ ([Base.prototype, RoundcallerCombat.prototype])
  );

  for (const name of [...Object.keys(BUTTONS), ...REROLLS].filter((one) => one in theirs)) {
    ours[name] = async function (...args) {
      if (!this || !isRunning(this)) return theirs[name].apply(this, args);
      if (name in BUTTONS) await press(this, name, args[0]);
      return this;
    };
  }
  for (const name of COMPARATORS.filter((one) => one in theirs)) {
    // Foundry calls it without `this`.
    ours[name] = function (/** @type {Combatant} */ a, /** @type {Combatant} */ b) {
      const { first } = flagsOf(a.parent);
      if (first) return compare(standingOf(a), standingOf(b), first);
      return theirs[name].apply(this, /** @type {never[]} */ ([a, b]));
    };
  }
  CONFIG.Combat.documentClass = /** @type {typeof Combat} */ (RoundcallerCombat);
}

/**
 * @param {Combat} combat
 * @param {string} name
 * @param {string | string[]} [ids]
 */
async function press(combat, name, ids) {
  const encounter = encounterOf(combat);
  if (!deskFor(encounter)) await caughtUp();
  const desk = deskFor(encounter);
  if (desk) await BUTTONS[name](desk, ids);
  else notify(t("Notice.NotOpen"));
  await caughtUp();
}

/**
 * @param {Desk} desk
 * @param {string} type
 */
async function move(desk, type) {
  notifyIfRefused(await desk.send({ type, expect: desk.view.moment }));
}

/**
 * Before the dice, the way forward is to begin, or to roll.
 * @param {Desk} desk
 */
function advance(desk) {
  return move(desk, desk.view.phase === "setup" ? "start" : "roll");
}

/** @param {Desk} desk */
async function endTurn(desk) {
  const question = desk.offer("next")?.confirm;
  const config = { window: { title: "ROUNDCALLER.Title" }, content: el("p", {}, question).outerHTML };
  if (!question || (await foundry.applications.api.DialogV2.confirm(config))) await move(desk, "next");
}

/**
 * Nobody rolls alone. The referee's button rolls for everyone once the players have answered.
 * @param {Desk} desk
 * @param {string[]} [ids]
 */
async function roll(desk, ids = []) {
  const { phase, waiting, combatants } = desk.view;
  const awaitsPlayer = waiting.some((id) => !desk.referee || combatants[id].owners);
  const combatant = ids.find((id) => desk.offer("throw", id));
  if (phase === "declare" && game.user.isGM && !awaitsPlayer) await move(desk, "roll");
  else if (combatant) notifyIfRefused(await desk.send({ type: "throw", args: { combatant } }));
  else notify(t(phase === "act" ? "Notice.AlreadyRolled" : "Notice.RollsItself"), "info");
}
