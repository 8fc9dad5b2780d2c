import { GENERIC, systemSetting } from "./generic.js";
import { ABILITIES, skillRoll } from "./own-rolls.js";
import { clickOn } from "./wrap.js";

/** Whether each type of attack is at range. A monster's is neither. @type {Record<string, boolean>} */
const RANGED = { melee: false, missile: true };

const COUNTER = "system.counter.value";

/** For each weapon that has just been clicked, what lowers its counter. @type {WeakMap<Item, () => unknown>} */
const heldCounters = new WeakMap();

/**
 * A monster's sheet lowers a weapon's counter before it attacks. That write is held until the attack is known to be
 * made. If no click of ours claims it at once, it goes ahead.
 */
export function holdCounters() {
  const { prototype } = Object(CONFIG.Item.documentClass);
  const { update } = prototype;
  prototype.update = /** @this {Item} */ function (/** @type {Record<string, unknown>[]} */ ...args) {
    const [changes] = args;
    const isLowering = changes?.[COUNTER] === Number(foundry.utils.getProperty(this, COUNTER)) - 1;
    if (!isLowering || Object.keys(changes).length > 1 || window.event?.type !== "click")
      return update.apply(this, args);
    const lower = () => update.apply(this, args);
    heldCounters.set(this, lower);
    setTimeout(() => heldCounters.get(this) === lower && heldCounters.delete(this) && lower());
    return Promise.resolve(this);
  };
}

/** The system's own Apply Damage and Apply Healing would lift whoever has bled below 0 straight back to 0. */
function keepPointsBelowZero() {
  const { prototype } = Object(CONFIG.Actor.documentClass);
  const { applyDamage } = prototype;
  if (!applyDamage) return;
  prototype.applyDamage = function (/** @type {unknown[]} */ ...args) {
    const [amount = 0, multiplier = 1] = args;
    const had = this.system.hp?.value;
    const left = had - Math.floor(Number.parseInt(String(amount), 10) * Number(multiplier));
    return had < 0 && left < 0 ? this.update({ "system.hp.value": left }) : applyDamage.apply(this, args);
  };
}

/**
 * From version 3, other modules may forbid a cast, or let it go unspent.
 * @param {Item} item
 */
function askBeforeSpending(item) {
  const config = { consume: true };
  const { call } = /** @type {{ call(hook: string, ...args: unknown[]): boolean }} */ (Hooks);
  if (!call.call(Hooks, "ose.preSpendSpell", item, config)) return false;
  return config.consume ? {} : { unspent: true };
}

/**
 * This comes after the choice of melee or missile, and before the roll's own dialog and its card for each target.
 * @type {import("./wrap.js").SheetMethod}
 */
export const ATTACK = {
  owner: () => CONFIG.Actor.documentClass,
  name: "targetAttack",
  read: (actor, data, type) => clickOn(actor.items.get(data?.item?._id), RANGED[type]),
  afterTaking({ item }, settled) {
    const lower = heldCounters.get(item);
    heldCounters.delete(item);
    settled.then((used) => used && lower?.());
  },
};

/** The packs' test for each save, here and in the systems derived from this one. @type {Record<string, string>} */
const SAVES = {
  death: "save_death",
  wand: "save_wands",
  implements: "save_wands",
  paralysis: "save_stone",
  breath: "save_breath",
  blast: "save_breath",
  spell: "save_spells",
};

/** @import { RollMethod, SheetRoll } from "./own-rolls.js" */

/**
 * @param {string} name
 * @param {(...args: any[]) => Omit<SheetRoll, "actor">} read
 * @returns {RollMethod}
 */
export function actorRoll(name, read) {
  return {
    owner: () => CONFIG.Actor.documentClass,
    name,
    asks: true,
    read: (actor, ...args) => ({ actor, ...read(...args) }),
  };
}

/** The rolls that ACKS makes in the same way. @type {RollMethod[]} */
export const SHARED_ROLLS = [
  actorRoll("rollSave", (save) => ({ roll: "save", test: SAVES[save] })),
  actorRoll("rollCheck", (score) => ({ roll: "check", test: ABILITIES[score], low: true })),
  actorRoll("rollAttack", (data, options) => ({
    roll: "weapon",
    item: data?.item?._id,
    ranged: RANGED[options?.type],
  })),
  {
    owner: () => CONFIG.Item.documentClass,
    name: "rollFormula",
    read(item) {
      const { roll, rollType, rollTarget } = item.system;
      const isSkill = item.type === "ability" && ["above", "below"].includes(rollType);
      return isSkill && skillRoll(item, roll, rollTarget, rollType === "below");
    },
  },
];

/** Old-School Essentials. @type {import("./generic.js").GameSystem} */
export const OSE = {
  ...GENERIC,
  ids: ["ose", "ose-dev"],
  rerollMethods: ["resetActions", "smartRerollInitiative"],
  // A new round releases its two declaration buttons.
  newRoundFlags: () => ({ [game.system.id]: { prepareSpell: false, moveInCombat: false } }),
  otherButtons: [
    {
      action: "flee",
      pressedIn: (changed) => Object(changed).flags?.[game.system.id]?.moveInCombat,
      released: () => ({ [game.system.id]: { moveInCombat: false } }),
    },
  ],
  // It sorts the tracker's rows by group, even when the group has no initiative.
  mustLeaveGroup: ({ group }) => Boolean(group),
  hasGroupTracker: () => systemSetting("initiative") === "group",
  useIndividualTracker: () => game.settings.set(/** @type {"ose"} */ (game.system.id), "initiative", "individual"),
  // Its box for a number lacks the class by which Foundry is thought to know one.
  adjustTracker(tracker) {
    for (const box of tracker.querySelectorAll(".token-initiative input")) box.classList.add("initiative-input");
  },
  prepareSheets() {
    holdCounters();
    keepPointsBelowZero();
  },
  sheetMethods: [
    ATTACK,
    {
      owner: () => CONFIG.Item.documentClass,
      name: "spendSpell",
      read: (item) => clickOn(item) && { item, kind: item.type, beforeUse: () => askBeforeSpending(item) },
    },
  ],
  rollMethods: [
    ...SHARED_ROLLS,
    actorRoll("rollMorale", () => ({ roll: "morale", low: true })),
    // Of these, only opening a door is a feat of the body.
    actorRoll("rollExploration", (key) => ({
      roll: "check",
      test: { od: "strength" }[String(key)],
      sides: 6,
      low: true,
    })),
  ],
};
