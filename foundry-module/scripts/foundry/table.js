/**
 * @typedef {object} Fight
 * @property {RC.View} view
 * @property {boolean} referee whether the view is the referee's
 * @property {RC.Line[]} [secrets] the latest lines that no chat card shows
 */

/** What this tab knows: from the service if it is paired, and otherwise from the tab that writes. */
export const table = {
  /** @type {import("../link/link.js").Link | undefined} */
  link: undefined,
  /** Why the link is down. @type {import("../link/diagnose.js").Finding | undefined} */
  fault: undefined,
  /** Whether a command can reach the service, by either way. */
  online: false,
  /** The service lets one tab of the table write to Foundry. */
  writer: false,
  /** @type {RC.Catalogue | undefined} */
  catalogue: undefined,
  /** By encounter. @type {Map<string, Fight>} */
  fights: new Map(),
};

/** @type {RC.Refusal} */
const OFFLINE = { type: "error", code: "offline", message: "" };
/** @type {Set<() => void>} */
export const screens = new Set();

export function redrawScreens() {
  for (const draw of screens) draw();
}

export function goOffline() {
  table.online = table.writer = false;
  table.fights.clear();
  redrawScreens();
}

/**
 * Sends a command over this tab's own link.
 * @param {string} encounter
 * @param {RC.Request} request
 * @param {RC.User} [user]
 */
export async function ask(encounter, request, user = { id: game.user.id, referee: true }) {
  return table.link?.send(encounter, user, request) ?? OFFLINE;
}
