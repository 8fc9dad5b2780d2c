import { watchChanges } from "./foundry/changes.js";
import { emit, listen } from "./foundry/channel.js";
import { showCard } from "./foundry/chat.js";
import { extendCombat } from "./foundry/combat.js";
import { extendHud } from "./foundry/hud.js";
import { announceOffline, announceOnline, serve } from "./foundry/relay.js";
import { hear, noteDeparture } from "./foundry/remote.js";
import { connect } from "./foundry/service.js";
import { registerSettings } from "./foundry/settings.js";
import { table } from "./foundry/table.js";
import { extendTracker } from "./foundry/tracker.js";
import { useTexts } from "./ui/text.js";

Hooks.once("init", () => {
  useTexts((key) => game.i18n.localize(key));
  registerSettings();
  extendCombat();
  extendTracker();
  extendHud();
  Hooks.on("renderChatMessageHTML", showCard);
});

Hooks.once("ready", () => {
  watchChanges();
  listen(serve);
  listen(hear);
  Hooks.on("userConnected", (user, connected) => void (connected || noteDeparture(user)));
  // Foundry's socket keeps nothing for a tab that dropped off it.
  game.socket.on("connect", () => (table.writer ? announceOnline() : emit({ kind: "hello" })));
  addEventListener("pagehide", announceOffline);
  connect();
});
