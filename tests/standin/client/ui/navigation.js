// The bar above the board: scenes, who is looking, and the way to the settings.

import { button, h } from "./dom.js";
import { SettingsConfig } from "./settings-config.js";

export class Navigation {
  element = document.getElementById("navigation");

  constructor() {
    this.element.addEventListener("click", ({ target: { dataset } }) => {
      if (dataset.action === "viewScene") game.scenes.get(dataset.sceneId).view();
      if (dataset.action === "settings") new SettingsConfig().render({ force: true });
      if (dataset.action === "popout") ui.combat.renderPopout();
      if (dataset.action === "pause") game.togglePause(!game.paused, { broadcast: true });
    });
  }

  render() {
    const { isGM, name } = game.user;
    const scenes = game.scenes
      .filter((scene) => isGM || scene.active)
      .map((scene) => {
        const tab = button(scene.isView ? ".active" : "", "viewScene", scene.name);
        tab.dataset.sceneId = scene.id;
        return tab;
      });
    this.element.replaceChildren(
      ...scenes,
      h("span.caption", {}, `${name} · test stand-in, not Foundry`),
      ...(isGM ? [button("", "pause", "Pause")] : []),
      button("", "popout", "Pop out"),
      button("", "settings", "Settings"),
    );
  }
}
