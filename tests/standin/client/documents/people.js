// Users, and the Setting documents that hold world and user settings.

import { Document } from "./document.js";

export const USER_ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

export class User extends Document {
  static documentName = "User";
  static fields = { name: "", role: USER_ROLES.PLAYER, character: null };

  active = false;

  /** Tokens on the canvas, not their documents. */
  targets = new Set();

  prepareDerivedData() {
    Object.defineProperty(this, "character", { get: () => game.actors.get(this._source.character) ?? null });
  }

  get isGM() {
    return this.role >= USER_ROLES.ASSISTANT;
  }

  get isSelf() {
    return this.id === game.userId;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }
}

export class Setting extends Document {
  static documentName = "Setting";
  static fields = { key: "", value: "null", user: null };

  _onCreate(_data, options, userId) {
    this._onUpdate({}, options, userId);
  }

  _onUpdate(_changed, options, userId) {
    const setting = game.settings.settings.get(this.key);
    if (!setting || (this.user && this.user !== game.userId)) return;
    setting.onChange?.(game.settings.get(setting.namespace, setting.key), options, userId);
  }
}
