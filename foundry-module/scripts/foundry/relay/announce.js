// The writer passes on to the other tabs what their users may see.

import { emit } from "./channel.js";

/** @import { ModuleState } from "../state/state.js" */

/**
 * Announces this tab as the writer, with the catalogue and the latest state of each encounter.
 * @param {ModuleState} state
 */
export function announceOnline({ catalogue, relay }) {
  // The packs' problems are left out because they name the referee's files. Only the writer needs the sheet maps.
  if (catalogue) emit({ kind: "online", tab: relay.tabId, catalogue: { ...catalogue, problems: [], systems: {} } });
  for (const message of relay.announced.values()) emit(message);
}

/**
 * Announces that this tab is no longer the writer, if it was.
 * @param {ModuleState} state
 */
export function announceOffline({ isWriter, relay }) {
  if (isWriter) emit({ kind: "offline", tab: relay.tabId });
  relay.announced.clear();
}

/**
 * Announces the public view and the players' views of a result.
 * Nothing is sent if they are unchanged, because even an empty message would reveal that a hidden combatant acted.
 * @param {ModuleState} state
 * @param {Protocol.Result} result
 */
export function announceResult({ relay }, { encounter, public: { view: shared }, players: parts }) {
  const players = Object.fromEntries(Object.entries(parts).map(([user, { view }]) => [user, view]));
  const message = /** @type {const} */ ({ kind: "state", encounter, shared, players });
  if (JSON.stringify(message) !== JSON.stringify(relay.announced.get(encounter))) emit(message);
  if (shared.phase === "ended") relay.announced.delete(encounter);
  else relay.announced.set(encounter, message);
}
