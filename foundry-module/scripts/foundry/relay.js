// The writer's end of the relay: it forwards what players may send, and passes on what they may see.

import { newId } from "../link/pairing.js";
import { emit } from "./channel.js";
import { tokenAt } from "./roster.js";
import { ask, table } from "./table.js";
import { caughtUp, confirmEffect, meet } from "./writer.js";

const RATE = { requests: 40, milliseconds: 5000 };
const MAX_LENGTH = 16_000;
const MAX_MET = 10;
/** What an assistant who has not paired may do as the referee: the buttons of Foundry's tracker. */
const TRACKER_COMMANDS = ["start", "roll", "next", "next_round", "undo"];

const tab = newId();
/** What was last sent of each encounter. @type {Map<string, import("./channel.js").Message>} */
const states = new Map();
/** @type {Map<string, number[]>} */
const recent = new Map();

export function announceOnline() {
  // A pack's faults name the referee's files.
  if (table.catalogue) emit({ kind: "online", tab, catalogue: { ...table.catalogue, problems: [], systems: {} } });
  for (const state of states.values()) emit(state);
}

export function announceOffline() {
  if (table.writer) emit({ kind: "offline", tab });
  states.clear();
}

/**
 * Says nothing when nothing public changed, for even an empty message would betray a hidden combatant's move.
 * @param {RC.Result} result
 */
export function announceResult({ encounter, public: { view: shared }, players: parts }) {
  const players = Object.fromEntries(Object.entries(parts).map(([user, { view }]) => [user, view]));
  const state = /** @type {const} */ ({ kind: "state", encounter, shared, players });
  if (JSON.stringify(state) !== JSON.stringify(states.get(encounter))) emit(state);
  if (shared.phase === "ended") states.delete(encounter);
  else states.set(encounter, state);
}

/**
 * @param {import("./channel.js").Message} message
 * @param {User} sender
 */
export async function serve(message, sender) {
  if (!table.writer || (message.kind !== "hello" && message.kind !== "request")) return;
  const excess = countRequest(sender) - RATE.requests;
  if (message.kind === "hello") return void (excess > 0 || announceOnline());
  // A flood is told so at first, and then gets no answers, which would only double it.
  if (typeof message.id !== "string" || message.id.length > 64 || excess > RATE.requests) return;
  const tooLong = JSON.stringify(message).length > MAX_LENGTH;
  const fault = excess > 0 ? "too_fast" : tooLong && "too_large";
  const reply = fault ? refusal(fault) : await answer(message.encounter, message.request, sender);
  emit({ kind: "reply", id: message.id, reply });
}

/** @param {User} sender */
function countRequest(sender) {
  const now = performance.now();
  const times = [...(recent.get(sender.id ?? "") ?? []).filter((time) => now - time < RATE.milliseconds), now];
  recent.set(sender.id ?? "", times.slice(-3 * RATE.requests));
  return times.length;
}

/**
 * @param {string} code
 * @returns {RC.Refusal}
 */
function refusal(code) {
  return { type: "error", code, message: "" };
}

/**
 * @param {string} encounter
 * @param {RC.Request | undefined} request
 * @param {User} sender
 * @returns {Promise<RC.Reply>}
 */
export async function answer(encounter, request, sender) {
  const { type = "", args, expect } = request ?? {};
  if (type === "meet") await meet(visibleTokens(args?.tokens, sender));
  else if (type === "apply" && sender.isGM) await confirmEffect(encounter, String(args?.effect));
  else {
    await caughtUp();
    const command = Object.entries(table.catalogue?.commands ?? {}).find(([name]) => name === type)?.[1];
    if (!command || !table.fights.has(encounter)) return refusal("invalid");
    // Built anew from the fields that a player may send, so that nothing else can ride along.
    const referee = sender.isGM && TRACKER_COMMANDS.includes(type);
    const fields = command.fields.filter((field) => !field.referee).map((field) => field.name.split(".")[0]);
    const allowed = [command.subject, ...fields, referee && "to"];
    const kept = Object.fromEntries(Object.entries(args ?? {}).filter(([name]) => allowed.includes(name)));
    const user = { id: sender.id ?? "", referee };
    const reply = await ask(
      encounter,
      { type, args: kept, expect: Number.isInteger(expect) ? expect : undefined },
      user,
    );
    if (reply.type === "error") return { type: "error", code: reply.code, message: reply.message };
    return { type: "result", odds: reply.players[user.id]?.odds };
  }
  return { type: "result" };
}

/**
 * @param {unknown} uuids
 * @param {User} sender
 */
function visibleTokens(uuids, sender) {
  const listed = Array.isArray(uuids) ? uuids.slice(0, MAX_MET).map(String) : [];
  return listed.filter((uuid) => tokenAt(uuid) && (sender.isGM || !tokenAt(uuid)?.hidden));
}
