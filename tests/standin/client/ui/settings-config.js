// The Configure Settings window.

import { standin } from "../core/standin.js";
import { ApplicationV2 } from "./application.js";
import { button, h } from "./dom.js";

const text = (key) => game.i18n.localize(key ?? "");

export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Configure Settings", contentClasses: ["standard-form"] },
    position: { width: 600 },
    form: { handler: save, closeOnSubmit: true },
    actions: { openSubmenu },
  };

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus.values()].filter((menu) => isGM || !menu.restricted);
    const settings = [...game.settings.settings.values()].filter(
      (each) => each.config && (isGM || each.scope !== "world"),
    );
    return [
      ...menus.map((menu) => group(menu, menuButton(menu))),
      ...settings.map((setting) => group(setting, field(setting))),
      h("footer.form-footer", {}, h("button", { type: "submit" }, "Save Changes")),
    ];
  }

  _replaceHTML(groups, content) {
    content.replaceChildren(...groups);
  }
}

function group({ name, hint }, control) {
  return h(
    "div.form-group",
    {},
    h("label", { for: control.id || null }, text(name)),
    h("div.form-fields", {}, control),
    hint ? h("p.hint", {}, text(hint)) : null,
  );
}

function menuButton({ key, label }) {
  const element = button("", "openSubmenu", text(label));
  element.dataset.key = key;
  return element;
}

function field({ id, namespace, key, type, choices, range }) {
  const value = game.settings.get(namespace, key);
  const names = { id: `settings-config-${id}`, name: id };
  if (type === Boolean) return h("input", { ...names, type: "checkbox", checked: value });
  if (!choices) return h("input", { ...names, ...range, type: type === Number ? "number" : "text", value });
  const option = ([choice, label]) => h("option", { value: choice, selected: choice === String(value) }, text(label));
  return h("select", names, Object.entries(choices).map(option));
}

function openSubmenu(_event, target) {
  const Menu = game.settings.menus.get(target.dataset.key).type;
  const menu = new Menu();
  standin.lastMenu = Promise.resolve(menu.render({ force: true })).then(() => menu);
}

async function save(_event, _form, { object }) {
  for (const [id, value] of Object.entries(object)) {
    const { namespace, key } = game.settings.settings.get(id);
    if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
  }
}
