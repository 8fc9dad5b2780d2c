import { watchChanges } from "./foundry/changes.js";
import { listen } from "./foundry/channel.js";
import { showCard } from "./foundry/chat.js";
import { extendCombat } from "./foundry/combat.js";
import { extendHud } from "./foundry/hud.js";
import { announceOffline, serve } from "./foundry/relay.js";
import { hear, noteDeparture } from "./foundry/remote.js";
import { connect } from "./foundry/service.js";
import { registerSettings } from "./foundry/settings.js";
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
  addEventListener("pagehide", announceOffline);
  connect();
});
