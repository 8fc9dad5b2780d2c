// What Foundry does for a panel.

import { Desk } from "../ui/desk.js";
import { Roster } from "../ui/roster.js";
import { secondsLeft } from "./countdown.js";
import { awaitsConfirmation } from "./effects.js";
import { combatOf } from "./encounters.js";
import { answer } from "./relay.js";
import { askWriter } from "./remote.js";
import { rememberFollower } from "./roster.js";
import { hitPointsOf } from "./sheets.js";
import { ask, screens, table } from "./table.js";
import { Frame } from "./windows.js";
import { caughtUp } from "./writer.js";

/** Each caster's hit points when the dice fell, by combatant. @type {Map<string, { round: number, had: number }>} */
const casters = new Map();

/**
 * @param {string} encounter
 * @param {string[]} [only] the combatants to show
 */
export function deskFor(encounter, only) {
  const fight = table.fights.get(encounter);
  if (!fight || !table.catalogue) return undefined;
  const combat = combatOf(encounter);
  const shown = Object.entries(fight.view.combatants).filter(([id]) => !only || only.includes(id));
  const view = only ? { ...fight.view, combatants: Object.fromEntries(shown) } : fight.view;
  const targeted = targets().map((token) => idOf(token, combat));
  return new Desk(table.catalogue, view, fight.referee, {
    send: (request) => send(encounter, request),
    openRoster: () => openRoster(encounter),
    settle: (effect, apply) =>
      apply
        ? errand(encounter, { type: "apply", args: { effect: effect.id } })
        : send(encounter, { type: "acknowledge", args: { effects: [effect.id] } }),
    rememberFollower: (id, follows) => rememberFollower(combat?.combatants.get(id)?.actor, follows),
    target: targeted.find((id) => id in view.combatants) ?? (targeted.length ? "" : undefined),
    lines: fight.secrets,
    toConfirm: view.effects?.filter(awaitsConfirmation),
    hurt: combat && fight.referee ? hurtCasters(combat, view) : [],
    seconds: secondsLeft(combat),
  });
}

export function targets() {
  return [...game.user.targets].map((token) => token.document);
}

/**
 * @param {TokenDocument} token
 * @param {Combat | undefined} combat
 */
export function idOf(token, combat) {
  return (combat ? combat.getCombatantsByToken(token)[0]?.id : token.uuid) ?? "";
}

/**
 * @param {string} encounter
 * @param {RC.Request} request
 * @returns {Promise<RC.Reply>}
 */
async function send(encounter, request) {
  if (!table.link?.online) return askWriter(encounter, request);
  await caughtUp();
  const reply = await ask(encounter, request);
  return reply.type === "error" ? reply : { type: "result", odds: reply.referee.odds, review: reply.referee.review };
}

/**
 * What only the tab that writes can do.
 * @param {string} encounter
 * @param {RC.Request} request
 */
export function errand(encounter, request) {
  return table.writer ? answer(encounter, request, game.user) : askWriter(encounter, request);
}

/**
 * Many tables roll attacks from their sheets, and then only the hit points show that a caster was struck.
 * @param {Combat} combat
 * @param {RC.View} view
 */
function hurtCasters(combat, { combatants, round }) {
  const casting = Object.keys(combatants).filter((id) => combatants[id].marks.includes("casting"));
  return casting.filter((id) => {
    const has = hitPointsOf(combat.combatants.get(id)?.actor ?? null);
    if (casters.get(id)?.round !== round) casters.set(id, { round, had: has });
    return has < (casters.get(id)?.had ?? has);
  });
}

/** @type {Frame | undefined} */
let rosterWindow;

/** @param {string} encounter */
async function openRoster(encounter) {
  await rosterWindow?.close();
  const roster = new Roster(() => deskFor(encounter));
  const draw = () => roster.draw();
  screens.add(draw);
  await draw();
  rosterWindow = new Frame(
    "Roster",
    640,
    () => roster.element,
    () => screens.delete(draw),
  );
  rosterWindow.render({ force: true });
}
