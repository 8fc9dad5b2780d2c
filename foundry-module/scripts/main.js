// The module's entry point. It makes the tab's state and hands it to each part.

import { showCard } from "./foundry/apps/chat-card.js";
import { extendCombat } from "./foundry/apps/combat.js";
import { watchDeclarationButtons } from "./foundry/apps/declaration-buttons.js";
import { extendHud } from "./foundry/apps/hud.js";
import { skipInitiativeDialogs } from "./foundry/apps/initiative-dialogs.js";
import { guardMarkers } from "./foundry/apps/marker-guard.js";
import { addScreens } from "./foundry/apps/screens.js";
import { watchSelfCheck } from "./foundry/apps/self-check.js";
import { registerSettings } from "./foundry/apps/settings.js";
import { watchSheets } from "./foundry/apps/sheet-clicks.js";
import { drawTrackerOncePerBurst } from "./foundry/apps/tracker-bursts.js";
import { guardTurnEvents } from "./foundry/apps/turn-guard.js";
import { announceOffline, announceOnline } from "./foundry/relay/announce.js";
import { emitToReferees, listen } from "./foundry/relay/channel.js";
import { onUserLeft, receiveFromWriter } from "./foundry/relay/remote.js";
import { serve } from "./foundry/relay/serve.js";
import { connect } from "./foundry/relay/service.js";
import { ModuleState } from "./foundry/state/state.js";
import { watchChanges } from "./foundry/sync/changes.js";
import { keepUnansweredOverReload } from "./foundry/sync/commands.js";
import { watchLateWrites } from "./foundry/sync/late-writes.js";
import { watchReveals } from "./foundry/sync/reveal.js";
import { watchNewTokens } from "./foundry/sync/rolled-hit-points.js";
import { watchTurnEvents } from "./foundry/sync/turn-events.js";
import { watchTyping } from "./foundry/sync/typed.js";

/** @internal This is exported for the browser tests alone. No script imports it, and it may change in any release. */
export const state = new ModuleState();

Hooks.once("init", () => {
  registerSettings(state);
  guardMarkers();
  extendCombat(state);
  guardTurnEvents(state);
  addScreens(state);
  extendHud(state);
  watchTyping(state);
  watchSelfCheck(state);
  Hooks.on("renderChatMessageHTML", (message, element) => showCard(state, message, element));
});

Hooks.once("ready", () => {
  watchChanges(state);
  watchLateWrites(state);
  watchTurnEvents(state);
  watchReveals();
  drawTrackerOncePerBurst();
  watchNewTokens();
  watchDeclarationButtons(state);
  watchSheets(state);
  skipInitiativeDialogs(state);
  listen((message, sender) => serve(state, message, sender));
  listen((message, sender) => receiveFromWriter(state, message, sender));
  Hooks.on("userConnected", (user, connected) => {
    if (!connected) onUserLeft(state, user);
    state.redraw();
  });
  // Foundry does not resend the messages that a tab missed while its socket was down, so catch up on reconnecting.
  game.socket.on("connect", () => (state.isWriter ? announceOnline(state) : emitToReferees({ kind: "hello" })));
  addEventListener("pagehide", () => announceOffline(state));
  keepUnansweredOverReload(state);
  connect(state);
});
