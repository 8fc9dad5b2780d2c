// Opens the referee's link to the service, and handles what arrives on it.

import { explainFault } from "../../link/diagnose.js";
import { readLink } from "../../link/pairing.js";
import { findingText } from "../../ui/setup/connection.js";
import { encounterOf, isOurs, worldPrefix } from "../state/encounters.js";
import { notify, notifyOnce } from "../state/notices.js";
import { t } from "../state/text.js";
import { keepRefereeCard, linesToPost, postCard } from "../sync/chat.js";
import { lostResults, sendCommand } from "../sync/commands.js";
import { reconcileAll, startSyncing } from "../sync/reconcile.js";
import { keepRulesInUse } from "../sync/send-rules.js";
import { writeResult } from "../sync/write.js";
import { announceOffline, announceOnline, announceResult } from "./announce.js";
import { emitToReferees } from "./channel.js";
import { TableLink } from "./table-link.js";

/** @import { ModuleState } from "../state/state.js" */

const MAX_PROBLEMS = 3;
/** @type {(() => unknown)[]} */
const deferredJobs = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => deferredJobs.shift()?.();

/** Returns this world's pairing link. Links are stored by world, since all worlds at one address share the setting. */
export function savedLink() {
  return game.settings.get("roundcaller", "links")[game.world.id] ?? "";
}

/**
 * Closes any link, and opens a new one if the user is a referee with a saved pairing link.
 * @param {ModuleState} state
 */
export function connect(state) {
  state.link?.close();
  disconnect(state);
  const pairing = game.user.isGM ? readLink(savedLink()) : null;
  /** @type {import("../../link/link.js").Listener} */
  const listener = {
    welcome: (welcome) => {
      if (welcome.writer) keepRulesInUse(welcome);
      onWelcome(state, welcome);
    },
    result: (result) => onResult(state, result),
    packs: (catalogue) => onCatalogue(state, catalogue),
    down: (fault) => onDown(state, fault),
    writer: () => becomeWriter(state, [...state.fights.keys()], [...state.fights.keys()]),
  };
  const { version } = game.modules.get("roundcaller");
  state.link = pairing ? new TableLink(pairing, { writer: true }, listener, version) : undefined;
  state.fault = undefined;
  state.redraw();
}

/**
 * Goes offline, and asks whether another tab can still reach the service.
 * @param {ModuleState} state
 */
function disconnect(state) {
  announceOffline(state);
  state.goOffline();
  emitToReferees({ kind: "hello" });
}

/**
 * @param {ModuleState} state
 * @param {Protocol.Welcome} welcome
 */
function onWelcome(state, { catalogue, encounters, writer, with_wounds = [] }) {
  if (state.outageNotified) notify(t("Notice.Back"), "info");
  state.outageNotified = false;
  state.goOffline();
  state.online = true;
  state.fault = undefined;
  onCatalogue(state, catalogue);
  if (writer) becomeWriter(state, encounters, with_wounds);
  else {
    postLostCards(state);
    // Wounds may still await confirmation in a fight that has ended, or outside any.
    const wounded = with_wounds.filter((one) => one.startsWith(worldPrefix()));
    for (const encounter of new Set([...game.combats.filter(isOurs).map(encounterOf), ...wounded])) {
      sendCommand(state, encounter, { type: "sync" });
    }
  }
}

/**
 * @param {ModuleState} state
 * @param {string[]} encounters
 * @param {string[]} wounded
 */
function becomeWriter(state, encounters, wounded) {
  state.isWriter = true;
  announceOnline(state);
  postLostCards(state);
  startSyncing(state, encounters, wounded);
  state.redraw();
}

/**
 * Posts the cards of commands whose answers were lost. The writer does so for every result, and needs only to ask.
 * @param {ModuleState} state
 */
async function postLostCards(state) {
  for (const result of await lostResults(state)) if (!state.isWriter) await postCard(state, result);
}

/**
 * @param {ModuleState} state
 * @param {Protocol.Catalogue} catalogue
 */
function onCatalogue(state, catalogue) {
  state.catalogue = catalogue;
  for (const problem of catalogue.problems.slice(0, MAX_PROBLEMS)) notifyOnce(state, t("Notice.Problem", { problem }));
  if (state.isWriter) announceOnline(state);
  reconcileAll(state);
  state.redraw();
}

/**
 * Stores the view in a result. The writer also passes it on to the other tabs and writes it to Foundry.
 * @param {ModuleState} state
 * @param {Protocol.Result} result
 */
export function onResult(state, result) {
  const { encounter, command, referee } = result;
  const query = state.catalogue?.commands[command]?.query;
  if (!encounter.startsWith(worldPrefix()) || (query && command !== "sync")) return;
  const lines = referee.lines.filter((line) => !line.quiet);
  const isPosted = linesToPost(command, result.public.lines).length > 0;
  const privateLines = lines.length ? (isPosted ? [] : lines) : state.fights.get(encounter)?.privateLines;
  state.fights.set(encounter, { view: referee.view, referee: true, privateLines, seq: result.latest });
  if (isPosted) keepRefereeCard(state, result);
  if (state.isWriter && !query) writeResult(state, result);
  // The views are the bulk of the upload, so the card and the tracker's update go ahead of them.
  afterThisTask(() => state.isWriter && announceResult(state, result));
  state.redraw();
}

/**
 * A timer would not do, since a browser slows those down in a tab that is out of sight.
 * @param {() => unknown} job
 */
function afterThisTask(job) {
  deferredJobs.push(job);
  channel.port2.postMessage(null);
}

/**
 * Goes offline after a failed try to connect, finds the cause, and notifies the referee once for each outage.
 * @param {ModuleState} state
 * @param {import("../../link/link.js").Fault} fault
 */
async function onDown(state, fault) {
  const { link } = state;
  if (!link) return;
  const hasJustDropped = state.online && !state.fault && fault === "unreachable";
  if (!state.fault) disconnect(state);
  state.fault ??= "notRunning";
  const likeliest = await explainFault(fault, link.pairing);
  // A websocket that worked a moment ago is not being kept out by a proxy.
  const finding = hasJustDropped && likeliest === "noWebsocket" ? "notRunning" : likeliest;
  if (link !== state.link || link.online) return;
  state.fault = finding;
  state.redraw();
  if (!state.outageNotified) notify(t("Notice.Gone", { why: findingText(t, finding, savedLink()) }));
  state.outageNotified = true;
}
