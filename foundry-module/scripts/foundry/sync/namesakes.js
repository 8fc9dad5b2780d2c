// Numbers the combatants who share a name, so that every list, card and wound tells them apart.

/** The service's limit on a name, less room for a number. */
const MAX_STEM = 190;

/**
 * Returns the roster with namesakes numbered, as in `Orc (2)`. Whoever has a number keeps it.
 * The hidden are numbered apart, as in `Orc #1`, because a gap in the players' numbers would give them away.
 * @template {{ id: string, name: string, hidden: boolean }} Entry
 * @param {Entry[]} roster
 * @param {Record<string, { name: string }>} [before] The combatants as the service has them.
 * @returns {Entry[]}
 */
export function numberNamesakes(roster, before = {}) {
  const taken = new Set([...roster, ...Object.values(before)].map(({ name }) => name));
  const names = new Map();
  for (const name of new Set(roster.map((entry) => entry.name))) {
    const namesakes = roster.filter((entry) => entry.name === name);
    const stem = name.slice(0, MAX_STEM);
    const shown = namesakes.filter(({ hidden }) => !hidden);
    const isNumbered = (/** @type {Entry} */ { id, hidden }) => {
      const old = before[id]?.name ?? "";
      return old.startsWith(stem) && (hidden ? /^ (\(\d+\)|#\d+)$/ : /^ \(\d+\)$/).test(old.slice(stem.length));
    };
    for (const entry of namesakes) {
      if (isNumbered(entry)) names.set(entry.id, before[entry.id].name);
      else if ((entry.hidden ? namesakes : shown).length > 1) {
        names.set(
          entry.id,
          takeFree(taken, (number) => (entry.hidden ? `${stem} #${number}` : `${stem} (${number})`)),
        );
      }
    }
  }
  return roster.map((entry) => ({ ...entry, name: names.get(entry.id) ?? entry.name }));
}

/**
 * @param {Set<string>} taken
 * @param {(number: number) => string} numbered
 */
function takeFree(taken, numbered) {
  let number = 1;
  while (taken.has(numbered(number))) number++;
  taken.add(numbered(number));
  return numbered(number);
}
