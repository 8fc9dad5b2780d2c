// The far end of the relay: a tab with no link of its own, which is every player's.

import { newId } from "../link/pairing.js";
import { playerView } from "../ui/desk.js";
import { t } from "../ui/text.js";
import { emit } from "./channel.js";
import { flagsOf } from "./encounters.js";
import { notify } from "./notices.js";
import { goOffline, redrawScreens, table } from "./table.js";

const PATIENCE_MS = 5000;
/** A reload, or another tab taking over, is not worth a notice. */
const GRACE_MS = 2000;

/** @type {Map<string, (reply: RC.Reply) => void>} */
const waiting = new Map();
/** @type {{ tab: string, user: User } | undefined} */
let writer;
let grace = 0;

/**
 * @param {string} encounter
 * @param {RC.Request} request
 * @returns {Promise<RC.Reply>}
 */
export function askWriter(encounter, request) {
  const id = newId();
  emit({ kind: "request", id, encounter, request });
  return new Promise((resolve) => {
    waiting.set(id, resolve);
    setTimeout(() => {
      if (!waiting.delete(id)) return;
      resolve({ type: "error", code: "no_answer", message: "" });
      loseWriter();
    }, PATIENCE_MS);
  });
}

/**
 * @param {import("./channel.js").Message} message
 * @param {User} sender
 */
export function hear(message, sender) {
  if (!sender.isGM) return;
  if (message.kind === "reply") {
    waiting.get(message.id)?.(message.reply);
    waiting.delete(message.id);
  }
  if (table.link?.online) return;
  if (message.kind === "offline" && message.tab === writer?.tab) loseWriter();
  else if (message.kind === "online") {
    clearTimeout(grace);
    writer = { tab: message.tab, user: sender };
    Object.assign(table, { online: true, catalogue: message.catalogue });
    redrawScreens();
  } else if (message.kind === "state" && table.online) {
    const view = playerView(message.shared, message.players[game.user.id]);
    if (view.phase === "ended") table.fights.delete(message.encounter);
    else table.fights.set(message.encounter, { view, referee: false });
    redrawScreens();
  }
}

/** @param {User} user whose last tab has closed */
export function noteDeparture(user) {
  if (user === writer?.user) loseWriter();
}

/** Asks again at once, in case the writer was only slow. */
function loseWriter() {
  if (!writer || table.link?.online) return;
  writer = undefined;
  goOffline();
  emit({ kind: "hello" });
  const inPlay = () => game.combats.some((combat) => combat.started && Boolean(flagsOf(combat).first));
  // A referee who has paired is told why by their own link.
  grace = window.setTimeout(() => !table.link && inPlay() && notify(t("Notice.RefereeGone")), GRACE_MS);
}
