/** @type {(key: string) => string} */
let lookUp = (key) => key;

/** @param {(key: string) => string} source gives the text in `lang/en.json` for a full key */
export function useTexts(source) {
  lookUp = source;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] for the text's `{placeholders}`
 */
export function t(key, values = {}) {
  return lookUp(`ROUNDCALLER.${key}`).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/**
 * Never rounds a possibility to nothing, or a risk to certainty.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return "<1%";
  return rounded === 100 && chance < 1 ? ">99%" : `${rounded}%`;
}

/**
 * `Orc` for `Orc 3` or `Orc (3)`.
 * @param {string} name
 */
export function kindOf(name) {
  return name.replace(/(?<=\p{L})[\s\d()#]+$/u, "");
}

/**
 * `Orc ×12, Shaman`. Two numbered orcs are named; more are counted.
 * @param {string[]} names
 * @param {number} [most]
 */
export function listNames(names, most = 6) {
  const kinds = Map.groupBy(names, kindOf);
  const counted = [
    ...Map.groupBy(names, (name) => (Number(kinds.get(kindOf(name))?.length) > 2 ? kindOf(name) : name)),
  ];
  const shown = counted.slice(0, most).map(([name, { length }]) => (length > 1 ? `${name} ×${length}` : name));
  const more = counted.slice(most).reduce((sum, [, { length }]) => sum + length, 0);
  return more ? t("AndMore", { names: shown.join(", "), more }) : shown.join(", ");
}

/** @param {RC.Refusal} refusal */
export function refusalText(refusal) {
  return refusal.message || t(`Refusal.${refusal.code}`);
}
