// On a live Old-School Essentials character these values sit behind getters, so JSON shows them as empty objects.

const ABILITIES = ["str", "int", "wis", "dex", "con", "cha"];

/** Each row is the lowest score that earns a bonus. */
const STANDARD = [
  [18, 3],
  [16, 2],
  [13, 1],
  [9, 0],
  [6, -1],
  [4, -2],
  [0, -3],
];
const INITIATIVE = [
  [18, 2],
  [13, 1],
  [9, 0],
  [4, -1],
  [0, -2],
];

const bonus = (table, score) => table.find(([lowest]) => score >= lowest)?.[1] ?? 0;

class Scores {
  #stored;

  constructor(stored = {}) {
    this.#stored = stored;
  }

  static {
    for (const ability of ABILITIES) {
      Object.defineProperty(Scores.prototype, ability, {
        get() {
          const value = this.#stored[ability]?.value ?? 0;
          const init = ability === "dex" ? { init: bonus(INITIATIVE, value) } : {};
          return { value, bonus: 0, mod: bonus(STANDARD, value), ...init };
        },
      });
    }
  }
}

class ArmorClass {
  #key;
  #worn;
  #dexterity;
  #mod;

  constructor(key, worn, dexterity, mod = 0) {
    this.#key = key;
    this.#worn = worn;
    this.#dexterity = dexterity;
    this.#mod = mod;
  }

  get base() {
    return this.#key === "aac" ? 10 : 9;
  }

  get mod() {
    return this.#mod;
  }

  get shield() {
    return this.#worn.find(({ type }) => type === "shield")?.[this.#key]?.value ?? 0;
  }

  get value() {
    const armor = this.#worn.find(({ type }) => type !== "shield")?.[this.#key]?.value ?? this.base;
    return armor + (this.#key === "aac" ? 1 : -1) * (this.shield + this.#dexterity + this.#mod);
  }
}

export function prepareCharacter(system, equipped) {
  const worn = equipped.filter((item) => item.type === "armor").map((item) => item.system);
  system.scores = new Scores(system.scores);
  for (const key of ["ac", "aac"]) system[key] = new ArmorClass(key, worn, system.scores.dex.mod, system[key]?.mod);
  const base = game.settings.get(game.system.id, "ascendingAC") ? (system.thac0?.bba ?? 0) : 0;
  system.meleeMod = base + system.scores.str.mod + (system.thac0?.mod?.melee ?? 0);
  system.rangedMod = base + system.scores.dex.mod + (system.thac0?.mod?.missile ?? 0);
}
