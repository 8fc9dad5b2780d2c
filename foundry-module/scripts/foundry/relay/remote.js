// A tab with no link to the service, such as a player's, sends its requests to the writer and gets its views from it.

import { newId } from "../../link/pairing.js";
import { playerView } from "../../ui/kit/view-model.js";
import { flagsOf } from "../state/encounters.js";
import { notify } from "../state/notices.js";
import { t } from "../state/text.js";
import { emitToReferees, refusal } from "./channel.js";

/** @import { ModuleState } from "../state/state.js" */

const REPLY_TIMEOUT_MS = 5000;
/** How long the writer may be gone before the user is notified. A reload, or a change of writer, takes less. */
const GRACE_MS = 2000;

/**
 * Sends a request over Foundry's socket, and returns the writer's reply, or a refusal if none comes in time.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {RC.Request} request
 * @returns {Promise<RC.Reply>}
 */
export function relayToWriter(state, encounter, request) {
  const { awaitedReplies } = state.relay;
  const id = newId();
  emitToReferees({ kind: "request", id, encounter, request, until: game.time.serverTime + REPLY_TIMEOUT_MS });
  return new Promise((resolve) => {
    awaitedReplies.set(id, resolve);
    setTimeout(() => {
      if (!awaitedReplies.delete(id)) return;
      resolve(refusal("no_answer"));
      loseWriter(state);
    }, REPLY_TIMEOUT_MS);
  });
}

/**
 * Takes in a reply or an announcement. Only a referee's tab can be the writer, so other senders are ignored.
 * @param {ModuleState} state
 * @param {RC.TabMessage} message
 * @param {User} sender
 */
export function receiveFromWriter(state, message, sender) {
  const { relay } = state;
  if (!sender.isGM) return;
  if (message.kind === "reply") {
    relay.awaitedReplies.get(message.id)?.(message.reply);
    relay.awaitedReplies.delete(message.id);
  }
  if (state.link?.online) return;
  if (message.kind === "offline" && message.tab === relay.writer?.tab) loseWriter(state);
  else if (message.kind === "online") {
    clearTimeout(relay.goneTimer);
    relay.writer = { tab: message.tab, user: sender };
    state.online = true;
    state.catalogue = message.catalogue;
    relay.heard.clear();
    state.redraw();
  } else if (message.kind === "own" && state.online) {
    relay.heard.set(message.encounter, { ...relay.heard.get(message.encounter), own: message.own });
    // The two parts of one result are drawn together.
    if (!message.more) showFight(state, message.encounter);
  } else if (message.kind === "state" && state.online) {
    relay.heard.set(message.encounter, { ...relay.heard.get(message.encounter), shared: message.shared });
    showFight(state, message.encounter);
  }
}

/**
 * @param {ModuleState} state
 * @param {string} encounter
 */
function showFight(state, encounter) {
  const { shared, own } = state.relay.heard.get(encounter) ?? {};
  if (shared?.phase === "ended") {
    state.fights.delete(encounter);
    state.relay.heard.delete(encounter);
  } else if (shared) state.fights.set(encounter, { view: playerView(shared, own), referee: false });
  state.redraw();
}

/**
 * @param {ModuleState} state
 * @param {User} user A user whose last tab has closed.
 */
export function onUserLeft(state, user) {
  if (user === state.relay.writer?.user) loseWriter(state);
}

/**
 * Goes offline, and at once asks for a writer again, in case it was only slow.
 * @param {ModuleState} state
 */
function loseWriter(state) {
  const { relay } = state;
  if (!relay.writer || state.link?.online) return;
  relay.writer = undefined;
  state.goOffline();
  emitToReferees({ kind: "hello" });
  const inPlay = () => game.combats.some((combat) => combat.started && Boolean(flagsOf(combat).first));
  // A paired tab gets no notice here, because its own link reports the cause.
  relay.goneTimer = window.setTimeout(() => !state.link && inPlay() && notify(outageText()), GRACE_MS);
}

/** Returns why a tab with no link is offline: either no referee is here, or none can reach the service. */
export function outageText() {
  return t(game.users.activeGM ? "Notice.ServiceGone" : "Notice.RefereeGone");
}
