// Sends a user's request by whichever route this tab has.

import { sendCommand } from "../sync/commands.js";
import { caughtUp } from "../sync/queue.js";
import { relayToWriter } from "./remote.js";
import { handleRequest } from "./serve.js";

/** @import { ModuleState } from "../state/state.js" */

/**
 * Sends a command to the service, over this tab's link if it is up, and otherwise through the writer.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {RC.Request} request
 * @returns {Promise<RC.Reply>}
 */
export async function sendToService(state, encounter, request) {
  if (!state.link?.online) return relayToWriter(state, encounter, request);
  await caughtUp(state);
  const reply = await sendCommand(state, encounter, request);
  return reply.type === "error" ? reply : { type: "result", odds: reply.referee.odds, review: reply.referee.review };
}

/**
 * Sends a request that only the writer can carry out. The writer may be this tab.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {RC.Request} request
 */
export function sendToWriter(state, encounter, request) {
  if (state.isWriter) return handleRequest(state, encounter, request, game.user);
  return relayToWriter(state, encounter, request);
}
