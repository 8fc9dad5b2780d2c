// A former writer's update may reach a sheet after the present writer's, and overwrite them. The writer puts it back.
// The service has not heard of the late update, so any effect that only it had is still waiting.

import { isOurWrite, OUR_WRITE } from "../state/encounters.js";
import { notify } from "../state/notices.js";
import { t } from "../state/text.js";
import { track, withSheet } from "./queue.js";
import { appliedTo } from "./write-sheet.js";

/** @import { ModuleState } from "../state/state.js" */
/** @import { Stamp } from "./write-sheet.js" */

/** @typedef {Pick<Actor | Item, "flags"> & { system: object }} Copy */

/** @param {ModuleState} state */
export function watchLateWrites(state) {
  if (!game.user.isGM) return;
  /** Each document that has had an effect, as it stands but for late updates, by uuid. @type {Map<unknown, Copy>} */
  const copies = new Map();
  const keep = (/** @type {Actor | Item} */ { uuid, _source: { system, flags } }) =>
    copies.set(uuid, /** @type {Copy} */ (foundry.utils.deepClone({ system, flags })));
  // An update may also hang while this tab loads.
  const fighters = game.combats.contents.flatMap(({ combatants }) => combatants.contents);
  for (const { actor } of fighters) if (actor && appliedTo(actor).length) keep(actor);
  /** @type {(document: Actor | Item, changed: object, options: object, userId: string) => void} */
  const onUpdate = (document, changed, options, userId) => {
    const stamp = isOurWrite(options, userId) && /** @type {{ roundcallerStamp?: Stamp }} */ (options).roundcallerStamp;
    const before = copies.get(document.uuid);
    if (!stamp && !before) return;
    const latest = before && appliedTo(before).at(-1);
    const hasCrossed = state.isWriter && stamp && latest && stamp.after !== latest.id;
    // This tab's own write stands, since its effects are about to be acknowledged.
    if (!hasCrossed || stamp.tab === state.relay.tabId) keep(document);
    if (!hasCrossed) return;
    const { uuid, name } = document.documentName === "Item" ? (document.parent ?? document) : document;
    // A write of this tab's may be under way, so the copy is read only once that has landed.
    const repair = withSheet(state, uuid, () => putBack(document, changed, copies.get(document.uuid))).finally(() => {
      if (appliedTo(document).some(({ id }) => id === latest.id)) return;
      const value = String(foundry.utils.getProperty(before, latest.path));
      notify(t("Notice.Overwritten", { name, field: latest.path, value }));
    });
    state.sync.puttingBack = Promise.all([state.sync.puttingBack, track(state, repair)]);
  };
  Hooks.on("updateActor", onUpdate);
  Hooks.on("updateItem", onUpdate);
}

/**
 * Gives the fields that an update changed the values that they have in a copy.
 * @param {Actor | Item} document
 * @param {object} changed
 * @param {object} [copy]
 */
function putBack(document, changed, copy = {}) {
  const { expandObject, flattenObject, getProperty, hasProperty } = foundry.utils;
  const paths = Object.keys(flattenObject(changed)).filter((path) => hasProperty(copy, path));
  const fields = Object.fromEntries(paths.map((path) => [path, getProperty(copy, path)]));
  return /** @type {Actor} */ (document).update(expandObject(fields), { ...OUR_WRITE });
}
