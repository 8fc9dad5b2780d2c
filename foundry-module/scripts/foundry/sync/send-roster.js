// Sends the service the changes to a roster.

import { isOwnMarker } from "../../ui/play/markers.js";
import { combatOf, outOfCombatEncounter } from "../state/encounters.js";
import { sendOrNotify } from "./commands.js";
import { numberNamesakes } from "./namesakes.js";
import { isBeingWritten } from "./queue.js";
import { saveRolledHitPoints } from "./rolled-hit-points.js";
import { rosterOf, rosterOfTokens, tokenAt } from "./roster.js";
import { sheetConfig, systemMap } from "./sheets.js";

/** @import { ModuleState, SyncState } from "../state/state.js" */

/** The most characters of JSON in one command. At three bytes each, this is within the service's limit of 1 MiB. */
const BATCH = 300_000;

/** @typedef {{ id: string } & Record<string, unknown>} Entry */
/** @typedef {SyncState["sentRoster"]} Sent */

/**
 * Sends who has left, how to read sheets if that has changed, and each field that differs from what was last sent.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {SyncState} sync
 * @param {boolean} [adopting] Whether the service is about to take up the tracker.
 * @returns {Promise<boolean>} Whether the service has the whole roster.
 */
export async function sendRoster(state, encounter, sync, adopting = false) {
  const combat = combatOf(encounter);
  if (!combat && encounter !== outOfCombatEncounter()) return false;
  await saveRolledHitPoints(combat?.combatants.map(({ token }) => token) ?? [...state.sync.trackedTokens].map(tokenAt));
  await state.sync.puttingBack;
  const before = state.fights.get(encounter)?.view;
  const described = combat ? rosterOf(state, combat) : rosterOfTokens(state, state.sync.trackedTokens);
  // Until a fight begins its namesakes are numbered afresh, so that hiding one leaves no gap.
  const roster = numberNamesakes(described, combat && before?.phase === "setup" ? {} : before?.combatants);
  const present = new Set(roster.map(({ id }) => id));
  const remove = Object.keys(before?.combatants ?? {}).filter((id) => !present.has(id) && !isOwnMarker(id));
  for (const id of remove) sync.sentRoster.delete(id);
  const config = sheetConfig(state);
  // After an edit to the map, any roster makes the service read every sheet again.
  const configJson = JSON.stringify([config, systemMap(state)?.version]);
  let firstBatchArgs = remove.length || configJson !== sync.sentSheetConfig ? { remove, ...config } : null;
  const reportable = roster.map((entry) =>
    sync.sentRoster.has(entry.id) && isBeingWritten(state, entry.character) ? withoutSheet(entry) : entry,
  );
  for (const set of changedBatches(reportable, sync.sentRoster)) {
    const request = { type: "roster", args: { ...firstBatchArgs, set, ...(adopting && { adopting }) } };
    if ((firstBatchArgs || set.length) && !(await sendOrNotify(state, encounter, request))) return false;
    noteSent(set, sync.sentRoster);
    sync.sentSheetConfig = configJson;
    firstBatchArgs = null;
  }
  return true;
}

/** @param {Entry} entry */
function withoutSheet({ hit_points, applied, statuses, defeated, unmarked, sheet, ...rest }) {
  return rest;
}

/**
 * Returns the fields that differ from what was sent, in batches that each fit in one frame.
 * @param {Entry[]} roster
 * @param {Sent} sent
 */
export function changedBatches(roster, sent) {
  /** @type {Entry[][]} */
  const batches = [[]];
  let size = 0;
  for (const { id, ...fields } of roster) {
    const changed = Object.entries(fields).filter(([key, value]) => sent.get(id)?.[key] !== JSON.stringify(value));
    if (!changed.length) continue;
    const entry = { id, ...Object.fromEntries(changed) };
    let { length } = JSON.stringify(entry);
    if (length > BATCH) {
      // The service would close the connection on a frame this long, so the sheet is left out.
      Object.assign(entry, { sheet: null });
      length = 0;
    }
    size += length;
    if (size > BATCH) {
      batches.push([]);
      size = length;
    }
    batches.at(-1)?.push(entry);
  }
  return batches;
}

/**
 * @param {Entry[]} batch
 * @param {Sent} sent
 */
function noteSent(batch, sent) {
  for (const { id, ...fields } of batch) {
    const texts = Object.entries(fields).map(([key, value]) => [key, JSON.stringify(value)]);
    sent.set(id, { ...sent.get(id), ...Object.fromEntries(texts) });
  }
}
