// The token HUD. One instance serves every token.

import { ApplicationV2 } from "./application.js";
import { button, h } from "./dom.js";

export class TokenHUD extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    tag: "form",
    classes: ["placeable-hud"],
    window: { frame: false },
    actions: {
      target() {
        this.object.setTarget(!this.object.isTargeted, { releaseOthers: false });
      },
      visibility() {
        this.document.update({ hidden: !this.document.hidden });
      },
      combat() {
        this.document.toggleCombatant();
      },
    },
  };

  object = null;

  get document() {
    return this.object?.document;
  }

  get actor() {
    return this.object?.actor;
  }

  bind(token) {
    this.object = token;
    return this.render({ force: true });
  }

  async _prepareContext() {
    return { ...this.document.toObject(), isGM: game.user.isGM };
  }

  async _renderHTML({ isGM }) {
    const icon = (action, label, glyph) => button(".control-icon", action, label, glyph);
    return [
      h("div.col.left", {}, icon("target", "Target", "◎")),
      h("div.col.middle"),
      h(
        "div.col.right",
        {},
        isGM && icon("visibility", "Toggle Visibility", "◐"),
        icon("combat", "Toggle Combat State", "⚔"),
      ),
    ];
  }

  _replaceHTML(columns, content) {
    content.replaceChildren(...columns);
    Object.assign(content.style, { left: `${this.document.x}px`, top: `${this.document.y}px` });
  }

  _insertElement(element) {
    document.getElementById("hud").append(element);
  }
}
