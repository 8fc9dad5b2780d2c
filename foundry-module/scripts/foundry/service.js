// The referee's link to the service.

import { explainFault } from "../link/diagnose.js";
import { Link } from "../link/link.js";
import { readLink } from "../link/pairing.js";
import { findingText } from "../ui/connection.js";
import { t } from "../ui/text.js";
import { emit } from "./channel.js";
import { keepRefereeCard } from "./chat.js";
import { encounterOf, isOurs, worldPrefix } from "./encounters.js";
import { notify, notifyOnce } from "./notices.js";
import { announceOffline, announceOnline, announceResult } from "./relay.js";
import { lastEnded } from "./restore.js";
import { ask, goOffline, redrawScreens, table } from "./table.js";
import { reconcileAll, showResult, takeCharge } from "./writer.js";

const MAX_PROBLEMS = 3;
let toldOfOutage = false;

/** Client settings are shared by every world at one address. */
export function savedLink() {
  return game.settings.get("roundcaller", "links")[game.world.id] ?? "";
}

export function connect() {
  table.link?.close();
  disconnect();
  const pairing = game.user.isGM ? readLink(savedLink()) : null;
  const listener = { welcome, result, packs, down, writer: () => becomeWriter([...table.fights.keys()]) };
  table.link = pairing ? new Link(pairing, { writer: true }, listener) : undefined;
  table.fault = undefined;
  redrawScreens();
}

/** Another tab may still reach the service. */
function disconnect() {
  announceOffline();
  goOffline();
  emit({ kind: "hello" });
}

/** @param {RC.Welcome} frame */
function welcome({ catalogue, encounters, writer }) {
  if (toldOfOutage) notify(t("Notice.Back"), "info");
  toldOfOutage = false;
  goOffline();
  Object.assign(table, { online: true, fault: undefined });
  packs(catalogue);
  if (writer) becomeWriter(encounters);
  else for (const combat of game.combats.filter(isOurs)) ask(encounterOf(combat), { type: "sync" });
  // Its last wounds may still be waiting to be confirmed.
  const ended = lastEnded();
  if (ended) ask(encounterOf({ id: ended._id }), { type: "sync" });
}

/** @param {string[]} encounters */
function becomeWriter(encounters) {
  table.writer = true;
  announceOnline();
  takeCharge(encounters);
}

/** @param {RC.Catalogue} catalogue */
function packs(catalogue) {
  table.catalogue = catalogue;
  for (const problem of catalogue.problems.slice(0, MAX_PROBLEMS)) notifyOnce(t("Notice.Problem", { problem }));
  if (table.writer) announceOnline();
  reconcileAll();
  redrawScreens();
}

/** @param {RC.Result} frame */
function result(frame) {
  const { encounter, command, referee } = frame;
  const query = table.catalogue?.commands[command]?.query;
  if (!encounter.startsWith(worldPrefix()) || (query && command !== "sync")) return;
  const told = referee.lines.filter((line) => !line.quiet);
  const carded = frame.public.lines.some((line) => !line.quiet);
  const secrets = told.length ? (carded ? [] : told) : table.fights.get(encounter)?.secrets;
  table.fights.set(encounter, { view: referee.view, referee: true, secrets });
  if (carded) keepRefereeCard(frame);
  if (table.writer) announceResult(frame);
  if (table.writer && !query) showResult(frame);
  redrawScreens();
}

/** @param {import("../link/link.js").Fault} fault */
async function down(fault) {
  const { link } = table;
  if (!link) return;
  if (!table.fault) disconnect();
  table.fault ??= "notRunning";
  const finding = await explainFault(fault, link.pairing);
  if (link !== table.link || link.online) return;
  table.fault = finding;
  redrawScreens();
  if (!toldOfOutage) notify(t("Notice.Gone", { why: findingText(finding, savedLink()) }));
  toldOfOutage = true;
}
