// The writer answers the requests of other tabs, and forwards to the service only what their users may send.

import { notifyOnce } from "../state/notices.js";
import { t } from "../state/text.js";
import { sendCommand } from "../sync/commands.js";
import { caughtUp } from "../sync/queue.js";
import { trackTokens } from "../sync/reconcile.js";
import { tokenSeenBy } from "../sync/roster.js";
import { confirmEffects } from "../sync/write.js";
import { announceOnline } from "./announce.js";
import { emit, refusal } from "./channel.js";
import { askAboutRoll } from "./sheet-roll.js";

/** @import { ModuleState } from "../state/state.js" */

const RATE = { requests: 40, milliseconds: 5000 };
const MAX_LENGTH = 16_000;
const MAX_TOKENS = 10;
/** The commands behind the buttons of Foundry's tracker. An assistant who has not paired sends these as the referee. */
const TRACKER_COMMANDS = ["start", "roll", "next", "next_round", "undo"];

/**
 * Answers a message from another tab, if this tab is the writer and the sender is within the limits.
 * @param {ModuleState} state
 * @param {RC.TabMessage} message
 * @param {User} sender
 */
export async function serve(state, message, sender) {
  if (!state.isWriter || (message.kind !== "hello" && message.kind !== "request")) return;
  const excess = countRequest(state, sender) - RATE.requests;
  const senderAlone = [sender.id ?? ""];
  if (message.kind === "hello") return void (excess > 0 || announceOnline(state, senderAlone));
  // A sender over the limit is refused. At twice the limit they are ignored, since replies would double the traffic.
  if (typeof message.id !== "string" || message.id.length > 64 || excess > RATE.requests) return;
  const tooLong = JSON.stringify(message).length > MAX_LENGTH;
  const fault = excess > 0 ? "too_fast" : tooLong && "too_large";
  const { encounter, request, until } = message;
  const reply = fault ? refusal(fault) : await handleRequest(state, encounter, request, sender, until);
  emit({ kind: "reply", id: message.id, reply }, senderAlone);
}

/**
 * Records a request, and returns how many the sender has made lately.
 * @param {ModuleState} state
 * @param {User} sender
 */
function countRequest({ relay: { requestTimes } }, sender) {
  const now = performance.now();
  const times = [...(requestTimes.get(sender.id ?? "") ?? []).filter((time) => now - time < RATE.milliseconds), now];
  requestTimes.set(sender.id ?? "", times.slice(-3 * RATE.requests));
  return times.length;
}

/**
 * Carries out a request. The writer itself handles `meet`, which tracks tokens outside any combat, and `apply`,
 * which confirms effects. It fills in `sheet_roll`. Any other request is a command for the service.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {RC.Request | undefined} request
 * @param {User} sender
 * @param {number} [until] When the sender stops waiting, by the server's time.
 * @returns {Promise<RC.Reply>}
 */
export async function handleRequest(state, encounter, request, sender, until) {
  const { type = "", id, args, expect } = request ?? {};
  if (type === "sheet_roll") return askAboutRoll(state, args ?? {}, sender);
  if (type === "meet") await trackTokens(state, visibleTokens(args?.tokens, sender));
  else if (type === "apply" && sender.isGM) await confirmEffects(state, encounter, [args?.effects].flat());
  else return forward(state, encounter, { type, id, args, expect }, sender, until);
  return { type: "result" };
}

/**
 * Sends a command in the sender's name. It is rebuilt from the fields that a player may send, and the rest is dropped.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {RC.Request} request
 * @param {User} sender
 * @param {number} [until]
 * @returns {Promise<RC.Reply>}
 */
async function forward(state, encounter, { type, id, args, expect }, sender, until) {
  await caughtUp(state);
  // The sender has been told that it failed, and may have played on without it.
  if (game.time.serverTime > Number(until)) return refusal("no_answer");
  const command = Object.entries(state.catalogue?.commands ?? {}).find(([name]) => name === type)?.[1];
  if (!command || !state.fights.has(encounter)) return refusal("invalid");
  const referee = sender.isGM && TRACKER_COMMANDS.includes(type);
  const fields = command.fields.filter((field) => !field.referee).map((field) => field.name.split(".")[0]);
  const allowed = [command.subject, ...fields, referee && "to"];
  const kept = Object.fromEntries(Object.entries(args ?? {}).filter(([name]) => allowed.includes(name)));
  const user = { id: sender.id ?? "", referee };
  const request = { type, args: kept, expect: Number.isInteger(expect) ? expect : undefined };
  const ownId = typeof id === "string" && /^\w{1,64}$/.test(id) ? id : undefined;
  const reply = await sendCommand(state, encounter, { ...request, id: ownId, sent: Date.now() }, user);
  if (reply.type === "result") return { type: "result", odds: reply.players[user.id]?.odds };
  const { code, message, field, problem, needs_referee } = reply;
  if (needs_referee) notifyOnce(state, t("Notice.Refused", { user: sender.name, message }));
  return { type: "error", code, message, field, problem, needs_referee };
}

/**
 * Returns those of the uuids that name a token that the sender may see.
 * @param {unknown} uuids
 * @param {User} sender
 */
function visibleTokens(uuids, sender) {
  const listed = Array.isArray(uuids) ? uuids.slice(0, MAX_TOKENS).map(String) : [];
  return listed.filter((uuid) => tokenSeenBy(sender, uuid));
}
