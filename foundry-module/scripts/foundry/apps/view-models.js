// Builds the view model through which the screens in `ui/` read a fight and act on it in Foundry.

import { refusalText } from "../../ui/kit/text.js";
import { ViewModel } from "../../ui/kit/view-model.js";
import { Roster } from "../../ui/play/roster.js";
import { emit } from "../relay/channel.js";
import { sendToService, sendToWriter } from "../relay/requests.js";
import { combatOf, flagsOf } from "../state/encounters.js";
import { notify } from "../state/notices.js";
import { t } from "../state/text.js";
import { secondsLeft } from "../sync/countdown.js";
import { awaitsConfirmation } from "../sync/effects.js";
import { rememberFollower } from "../sync/roster.js";
import { ElementWindow } from "./element-window.js";
import { combatantIdOf, selectedTokens, targetedTokens } from "./targets.js";

/** @import { ModuleState } from "../state/state.js" */

/**
 * Returns a view model of the encounter as it is now, or undefined if this tab has no view of it.
 * @param {ModuleState} state
 * @param {string} encounter
 * @param {string[]} [only] The combatants to show, if not all.
 */
export function viewModelFor(state, encounter, only) {
  const fight = state.fights.get(encounter);
  if (!fight || !state.catalogue) return undefined;
  const combat = combatOf(encounter);
  const shown = Object.entries(fight.view.combatants).filter(([id]) => !only || only.includes(id));
  const view = only ? { ...fight.view, combatants: Object.fromEntries(shown) } : fight.view;
  return new ViewModel(state.catalogue, view, fight.referee, {
    t,
    doubleClicks: state.doubleClicks,
    send: (request) => sendToService(state, encounter, request),
    openRoster: () => openRoster(state, encounter),
    applyEffects: (effects) => sendToWriter(state, encounter, { type: "apply", args: { effects } }),
    skipEffects: (effects) =>
      sendToService(state, encounter, { type: "acknowledge", args: { effects, skipped: effects, never_dealt: true } }),
    amendWound: async (args) => {
      const reply = await sendToService(state, encounter, { type: "amend", args });
      if (reply.type === "error") notify(refusalText(t, reply));
    },
    settleEffects: (effects) => sendToService(state, encounter, { type: "acknowledge", args: { effects } }),
    rememberFollower: (id, follows) => rememberFollower(combat?.combatants.get(id)?.actor, follows),
    targets: targetedTokens().map((token) => combatantIdOf(token, combat)),
    selected: () => selectedTokens().map((token) => combatantIdOf(token, combat)),
    portrait: (id) => portraitOf(combat?.combatants.get(id)),
    nudge: () => {
      emit({ kind: "nudge", encounter });
      notify(t("Bar.NudgeSent"), "info");
    },
    privateLines: fight.privateLines,
    toConfirm: view.effects?.filter((effect) => awaitsConfirmation(state, effect)),
    seconds: secondsLeft(flagsOf(combat ?? null).countdown, game.time.serverTime),
  });
}

/**
 * Returns the picture that the tracker shows for a combatant. A token may be a video, which an image cannot show.
 * @param {Combatant | undefined} combatant
 */
function portraitOf(combatant) {
  return (
    [combatant?.img, combatant?.actor?.img].find((src) => src && !/\.(webm|mp4|m4v|ogv)($|\?)/i.test(src)) ?? undefined
  );
}

/**
 * Opens the encounter's roster in a window, in place of any other roster.
 * @param {ModuleState} state
 * @param {string} encounter
 */
async function openRoster(state, encounter) {
  await state.rosterWindow?.close();
  const roster = new Roster(t, () => viewModelFor(state, encounter));
  const stopDrawing = state.onRedraw(() => roster.draw());
  await roster.draw();
  state.rosterWindow = new ElementWindow({
    name: "Roster",
    width: 640,
    draw: () => roster.element,
    closed: stopDrawing,
  });
  state.rosterWindow.render({ force: true });
}
