// Sends commands to the service over this tab's own link.

import { OFFLINE } from "../../link/link.js";
import { refusalText } from "../../ui/text.js";
import { notifyOnce } from "../state/notices.js";
import { t } from "../state/text.js";

/** @import { ModuleState } from "../state/state.js" */

/**
 * Sends a command, as this tab's referee unless another user is given, and returns the service's reply.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {RC.Request} request
 * @param {RC.User} [user]
 */
export async function sendCommand(state, encounter, request, user = { id: game.user.id, referee: true }) {
  return state.link?.send(encounter, user, request) ?? OFFLINE;
}

/**
 * Sends a command, and notifies the referee if the service refuses it.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {RC.Request} request
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export async function sendOrNotify(state, encounter, request) {
  const reply = await sendCommand(state, encounter, request);
  if (reply.type === "error" && reply.code !== "offline") notifyOnce(state, refusalText(t, reply));
  return reply.type === "result";
}
