import { el, redraw, rootElement, select } from "./dom.js";

/** @import { Translate } from "./text.js" */

/**
 * Returns the referee's choice of rules without any preset, variant or value that no pack defines now.
 * @param {Protocol.Catalogue} catalogue
 * @param {RC.Rules} rules
 * @returns {RC.Rules}
 */
export function knownRules(catalogue, { preset, variants }) {
  const isKnown = (/** @type {[string, RC.Value]} */ [name, value]) => {
    const variant = catalogue.variants[name];
    return variant && (variant.choices ? String(value) in variant.choices : typeof value === "boolean");
  };
  return {
    preset: preset in catalogue.presets ? preset : Object.keys(catalogue.presets)[0],
    variants: Object.fromEntries(Object.entries(variants).filter(isKnown)),
  };
}

/**
 * Returns every variant's value under a preset and the changes to it.
 * @param {Protocol.Catalogue} catalogue
 * @param {RC.Rules} rules
 * @returns {RC.Variants}
 */
export function allVariants(catalogue, { preset, variants }) {
  const defaults = Object.entries(catalogue.variants).map(([name, variant]) => [name, variant.default]);
  return { ...Object.fromEntries(defaults), ...catalogue.presets[preset].variants, ...variants };
}

/**
 * Draws the form for choosing rules: a preset, then each rule with its explanation and its options.
 * @param {Translate} t
 * @param {Protocol.Catalogue} catalogue
 * @param {RC.Rules} initial
 * @param {(rules: RC.Rules) => void} save
 */
export function drawVariants(t, catalogue, initial, save) {
  let rules = knownRules(catalogue, initial);
  const list = el("div", { class: "rc-scroll" });
  const entries = Object.entries(catalogue.variants);

  /**
   * @param {string} name
   * @param {RC.Value} value
   */
  function set(name, value) {
    const { [name]: _, ...others } = rules.variants;
    const usual = allVariants(catalogue, { preset: rules.preset, variants: {} })[name];
    rules = { preset: rules.preset, variants: value === usual ? others : { ...others, [name]: value } };
    draw();
  }

  /**
   * @param {[string, Protocol.VariantSpec]} entry
   * @param {RC.Variants} values
   * @returns {HTMLElement}
   */
  function drawRule([name, { label, hint, choices, under, written_for }], values) {
    const attributes = {
      name,
      "data-key": name,
      disabled: under && values[under] === false && !values[name] === !catalogue.variants[name].default,
    };
    const control = choices
      ? select(Object.entries(choices), String(values[name]), attributes)
      : el("input", { type: "checkbox", checked: values[name], ...attributes });
    control.addEventListener("change", () => set(name, "checked" in control ? control.checked : control.value));
    const die = catalogue.procedures[String(values.procedure)]?.dice;
    return el(
      "div",
      { class: "rc-rule" },
      el(
        "label",
        {},
        el(
          "span",
          { class: "rc-name" },
          label,
          name in rules.variants && el("span", { class: "rc-mark" }, t("Variants.Changed")),
        ),
        control,
      ),
      el("p", { class: "rc-aside" }, hint),
      el(
        "p",
        { class: "rc-alert" },
        values[name] === true && written_for && written_for !== die && t("Variants.OtherDie", { die: written_for }),
      ),
      entries.filter(([, option]) => option.under === name).map((option) => drawRule(option, values)),
    );
  }

  function draw() {
    const values = allVariants(catalogue, rules);
    const presets = Object.entries(catalogue.presets);
    const preset = select(
      presets.map(([name, { label }]) => [name, label]),
      rules.preset,
      { name: "preset", "data-key": "preset" },
    );
    preset.addEventListener("change", () => {
      rules = { preset: preset.value, variants: {} };
      draw();
    });
    const packs = Map.groupBy(
      entries.filter(([, variant]) => !variant.under),
      ([, variant]) => variant.pack,
    );
    redraw(list, [
      el(
        "div",
        {},
        catalogue.problems.map((problem) => el("p", { class: "rc-alert" }, t("Notice.Problem", { problem }))),
      ),
      el(
        "div",
        { class: "rc-rule" },
        el("label", {}, el("span", { class: "rc-name" }, t("Variants.Preset")), preset),
        el("p", { class: "rc-aside" }, catalogue.presets[rules.preset].hint),
      ),
      ...[...packs].map(([pack, inPack]) =>
        el(
          "fieldset",
          {},
          el("legend", {}, pack),
          inPack.map((entry) => drawRule(entry, values)),
        ),
      ),
    ]);
  }

  draw();
  return savingForm(t, "rc-variants", list, () => save(rules));
}

/**
 * Wraps long content in a form whose Save button stays in sight.
 * @param {Translate} t
 * @param {string} name
 * @param {HTMLElement} content
 * @param {() => void} save
 */
export function savingForm(t, name, content, save) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    save();
  };
  const root = rootElement(name);
  root.append(
    el(
      "form",
      { class: "rc-saving", submit },
      content,
      el("button", { type: "submit", class: "rc-primary" }, t("Form.Save")),
    ),
  );
  return root;
}
