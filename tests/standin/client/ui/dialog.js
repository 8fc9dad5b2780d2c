// DialogV2

import { ApplicationV2 } from "./application.js";
import { button, h, markup } from "./dom.js";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", tag: "dialog", classes: ["dialog"], position: { width: 400 } };

  #answer = Promise.withResolvers();

  /** True, false, or null when the dialog is closed. */
  static confirm({ yes = {}, no = {}, ...options } = {}) {
    const buttons = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", callback: () => false, ...no },
    ];
    return DialogV2.wait({ ...options, buttons });
  }

  static async wait(options) {
    if (!options.buttons?.length) throw new Error("You must define at least one entry in config.buttons");
    const dialog = await new DialogV2(options).render({ force: true });
    return dialog.#answer.promise;
  }

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    const choices = buttons.map(({ action, label }) => button("", action, game.i18n.localize(label)));
    const body = h("div.dialog-content", {}, markup(content.innerHTML ?? content));
    return h("form.dialog-form.standard-form", {}, body, h("footer.form-footer", {}, choices));
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _insertElement(element) {
    super._insertElement(element);
    element.addEventListener("close", () => this.close());
    if (this.options.modal) element.showModal();
    else element.show();
  }

  async _onClickAction(event, target) {
    const choice = this.options.buttons.find(({ action }) => action === target.dataset.action);
    if (!choice) return;
    this.#answer.resolve((await choice.callback?.(event, target, this)) ?? choice.action);
    await this.close();
  }

  _onClose() {
    if (this.options.rejectClose) this.#answer.reject(new Error("The Dialog was dismissed without a choice."));
    else this.#answer.resolve(null);
  }
}
