// ApplicationV2, without Handlebars.

import { standin } from "../core/standin.js";
import { deepClone, mergeObject } from "../core/utils.js";
import { button, h } from "./dom.js";

export const instances = new Map();
let serial = 0;
let topmost = 100;

function lineage(Class) {
  return Class === ApplicationV2 ? [Class] : [Class, ...lineage(Object.getPrototypeOf(Class))];
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, positioned: true, title: "", icon: "", contentClasses: [], resizable: false },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  #element = null;
  #content = null;
  #rendered = false;
  #queue = Promise.resolve();

  constructor(options = {}) {
    const declaring = lineage(this.constructor).filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS"));
    const layers = [...declaring.reverse().map((Class) => Class.DEFAULT_OPTIONS), options];
    const merged = layers.reduce((all, layer) => mergeObject(all, deepClone(layer)), {});
    merged.classes = [...new Set(layers.flatMap((layer) => layer.classes ?? []))];
    merged.id = merged.id.replace("{id}", ++serial);
    this.options = Object.freeze(merged);
    this.position = { ...merged.position };
  }

  get id() {
    return this.options.id;
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get rendered() {
    return this.#rendered;
  }

  /** Never synchronous, and without `force` a closed window stays closed. */
  render(options = {}) {
    const done = this.#enqueue(() => this.#render(options === true ? { force: true } : { ...options }));
    standin.rendering.add(done);
    return done.finally(() => standin.rendering.delete(done));
  }

  /** A window stays on screen while it animates away, and a render waits for that. */
  close(options = {}) {
    const done = this.#enqueue(async () => {
      if (!this.#element) return this;
      await this._preClose(options);
      if (this.options.window.frame) await new Promise((resolve) => setTimeout(resolve, standin.closingMs));
      this.#element.remove();
      this.#element = null;
      this.#rendered = false;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
      return this;
    });
    standin.rendering.add(done);
    return done.finally(() => standin.rendering.delete(done));
  }

  setPosition(position = {}) {
    const { width, height, left, top } = Object.assign(this.position, position);
    const { style } = this.#element;
    const pixels = (value) => (typeof value === "number" ? `${value}px` : "");
    Object.assign(style, { width: pixels(width), height: pixels(height) });
    this.position.left = left ?? Math.max(0, (innerWidth - this.#element.offsetWidth) / 2);
    this.position.top = top ?? Math.max(0, (innerHeight - this.#element.offsetHeight) / 2);
    const lowest = Math.max(0, innerHeight - this.#element.offsetHeight);
    Object.assign(style, { left: pixels(this.position.left), top: pixels(Math.min(this.position.top, lowest)) });
    style.maxHeight = `calc(100vh - ${style.top})`;
    return this.position;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topmost;
  }

  #enqueue(step) {
    const result = this.#queue.then(step);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #render(options) {
    options.isFirstRender = !this.#element;
    if ((options.isFirstRender && !options.force) || this._canRender(options) === false) return this;
    if (!this._renderHTML || !this._replaceHTML) {
      throw new Error(`${this.constructor.name} must implement _renderHTML and _replaceHTML to be renderable.`);
    }
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    await this._preRender(context, options);
    const result = await this._renderHTML(context, options);
    if (options.isFirstRender) this.#buildFrame();
    this._replaceHTML(result, this.#content, options);
    if (options.isFirstRender) this._insertElement(this.#element);
    instances.set(this.id, this);
    this.#rendered = true;

    const { frame, positioned } = this.options.window;
    // The title is read once, unless a later render passes a new one.
    const title = options.window?.title ?? (options.isFirstRender ? this.title : null);
    if (frame && title !== null) this.#element.querySelector(".window-title").textContent = title;
    if (frame && positioned && (options.isFirstRender || options.position)) this.setPosition(options.position);
    if (frame && options.force) this.bringToFront();
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.#element, context, options);
    return this;
  }

  #buildFrame() {
    const { tag, classes, window } = this.options;
    this.#element = h([tag, ...classes].join("."), { id: this.id });
    this.#content = this.#element;
    if (window.frame) {
      this.#content = h(["section.window-content", ...window.contentClasses].join("."));
      const close = button(".header-control", "close", "Close Window", "✕");
      this.#element.classList.add("application");
      this.#element.append(h("header.window-header", {}, h("h1.window-title"), close), this.#content);
    }
    this.#element.addEventListener("click", (event) => this.#onClick(event));
    if (tag !== "form") return;
    this.#element.addEventListener("submit", (event) => this.#onSubmit(event));
    this.#element.addEventListener("change", (event) => this.options.form.submitOnChange && this.#onSubmit(event));
  }

  /** Any `data-action` inside is taken as this application's, whoever put it there. */
  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const { action } = target.dataset;
    const handler = this.options.actions[action];
    if (action === "close") this.close();
    else if (handler) (handler.handler ?? handler).call(this, event, target);
    else this._onClickAction(event, target);
  }

  async #onSubmit(event) {
    event.preventDefault();
    const { handler, closeOnSubmit } = this.options.form;
    await handler?.call(this, event, this.#element, { object: formValues(this.#element) });
    if (closeOnSubmit) await this.close();
  }

  #callHooks(prefix, ...args) {
    for (const { name } of lineage(this.constructor)) if (name) Hooks.callAll(`${prefix}${name}`, this, ...args);
  }

  _insertElement(element) {
    const existing = document.getElementById(element.id);
    if (existing) existing.replaceWith(element);
    else document.body.append(element);
  }

  async _prepareContext() {
    return {};
  }

  _canRender() {}
  _configureRenderOptions() {}
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _preClose() {}
  _onClose() {}
  _onClickAction() {}
}

function formValues(form) {
  const values = {};
  for (const field of form.elements) {
    if (!field.name || field.disabled || field.matches("button, [type=radio]:not(:checked)")) continue;
    if (field.type === "checkbox") values[field.name] = field.checked;
    else if (field.type === "number") values[field.name] = field.value === "" ? null : Number(field.value);
    else values[field.name] = field.value;
  }
  return values;
}
