// game.settings

import { ApplicationV2 } from "../ui/application.js";
import { deepClone } from "./utils.js";

export class ClientSettings {
  settings = new Map();
  menus = new Map();

  register(namespace, key, data) {
    if (!namespace || !key) throw new Error("A setting needs both a namespace and a key.");
    const scope = ["world", "user"].includes(data.scope) ? data.scope : "client";
    const id = `${namespace}.${key}`;
    this.settings.set(id, { ...data, id, namespace, key, scope });
  }

  registerMenu(namespace, key, data) {
    if (!(data.type?.prototype instanceof ApplicationV2)) throw new Error("A menu's type must be an ApplicationV2.");
    this.menus.set(`${namespace}.${key}`, { ...data, namespace, key: `${namespace}.${key}` });
  }

  get(namespace, key) {
    const setting = this.#find(namespace, key);
    const text = this.#stored(setting);
    if (text == null) return deepClone(setting.default ?? null);
    const value = JSON.parse(text);
    return value !== null && [String, Number, Boolean].includes(setting.type) ? setting.type(value) : value;
  }

  async set(namespace, key, value, options = {}) {
    const setting = this.#find(namespace, key);
    const text = JSON.stringify(value === undefined ? setting.default : value);
    if (setting.scope === "client") {
      const changed = text !== this.#stored(setting);
      localStorage.setItem(setting.id, text);
      if (changed) setting.onChange?.(this.get(namespace, key), options);
    } else {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      const data = { key: setting.id, value: text, user: ownerOf(setting) };
      await (documentOf(setting)?.update(data, options) ?? CONFIG.Setting.documentClass.create(data, options));
    }
    return this.get(namespace, key);
  }

  #find(namespace, key) {
    const setting = this.settings.get(`${namespace}.${key}`);
    if (!setting) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
    return setting;
  }

  #stored(setting) {
    return setting.scope === "client" ? localStorage.getItem(setting.id) : documentOf(setting)?.value;
  }
}

const ownerOf = (setting) => (setting.scope === "user" ? game.userId : null);

function documentOf(setting) {
  return game.collections.get("Setting").find(({ key, user }) => key === setting.id && user === ownerOf(setting));
}
