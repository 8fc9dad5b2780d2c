import { el, labelled, redraw, select } from "../kit/dom.js";
import { holds } from "../kit/view-model.js";
import { MAX_FALLBACKS, pathsByName, proposePaths, proposeScale } from "./propose.js";
import { savingForm } from "./variants.js";

/** @import { Fields } from "./propose.js" */
/** @import { Translate } from "../kit/text.js" */
/** @import { ViewModel } from "../kit/view-model.js" */

/** @typedef {{ id: string, name: string, fields: () => Fields }} Sample */
/** @typedef {{ name: string, label: string, names: string[], used: boolean, scale?: Protocol.Scale }} Row */
/** @typedef {{ paths: string[], scale?: RC.FieldScale, proposed?: boolean }} Choice */

/** Proposals come from this many actors, since a world may have thousands. */
const MAX_SAMPLES = 200;
const USUAL_AC_SUM = 19;

/**
 * Returns whether the rules add up several ratings, and every one is a default 0 for every combatant.
 * @param {ViewModel} model
 */
export function lacksRatings({ catalogue, view }) {
  const ratings = Object.entries(catalogue.facts).filter(([, spec]) => {
    const when = [spec.needed_when ?? []].flat().filter((one) => Object.keys(one).some((key) => key in view.variants));
    return spec.default === 0 && holds(when, view.variants);
  });
  const everyone = Object.values(view.combatants);
  const given = everyone.some(({ facts = {} }) => ratings.some(([name]) => name in facts));
  return ratings.length > 1 && everyone.length > 0 && !given;
}

/**
 * Draws the form that maps each fact to a field of the actors' sheets. It proposes likely fields.
 * @param {Translate} t
 * @param {Protocol.Catalogue} catalogue
 * @param {{ variants: RC.Variants, samples: Sample[], saved: RC.OwnMap, known?: Protocol.SystemInfo }} world
 * @param {(map: RC.OwnMap) => void} save
 */
export function drawSheetFields(t, catalogue, { variants, samples, saved, known }, save) {
  const rows = rowsOf(t, catalogue, variants);
  const sheets = samples.slice(0, MAX_SAMPLES).map((one) => one.fields());
  const choices = firstChoices(rows, saved, sheets, !known);
  const list = el("div", { class: "rc-scroll" });
  let acSum = saved.ac_sum ?? USUAL_AC_SUM;
  let sample = samples[0];
  let fields = sheets[0] ?? new Map();

  /**
   * @param {Row} row
   * @param {Choice} choice
   */
  function choose(row, choice) {
    choices.set(row.name, choice);
    draw();
  }

  /** @param {Row} row */
  function drawRow(row) {
    const choice = choices.get(row.name) ?? { paths: [] };
    const [path = "", ...fallbacks] = choice.paths;
    // A further field is offered while the sample has none of those that are chosen.
    const hasRoom = path && fallbacks.length < MAX_FALLBACKS && !choice.paths.some((one) => fields.has(one));
    const here = choice.paths.find((one) => fields.has(one));
    const preview = here ? String(fields.get(here)).slice(0, 40) : path && t("Fields.Absent");
    return el(
      "div",
      { class: "rc-mapping" },
      el(
        "div",
        {},
        drawPath(row, choice, 0),
        path && drawScale(row, choice),
        fallbacks.map((_, at) => drawPath(row, choice, at + 1)),
        hasRoom && drawPath(row, choice, choice.paths.length),
      ),
      el("output", {}, preview, " ", choice.proposed && el("span", { class: "rc-mark" }, t("Fields.Proposed"))),
    );
  }

  /**
   * Draws one of a row's fields. Changing it leaves the others as they are, and clearing the first clears the row.
   * @param {Row} row
   * @param {Choice} choice
   * @param {number} at
   */
  function drawPath(row, { paths, scale }, at) {
    const path = paths[at] ?? "";
    const offered = new Set([path, ...fields.keys()].filter((one) => one && !/\.(label|abbr|dtype)$/.test(one)));
    const options = [...offered].sort().map((one) => /** @type {[string, string]} */ ([one, short(one)]));
    const name = at ? `${row.name}.${at}` : row.name;
    const control = select([["", t("Form.None")], ...options], path, { name, "data-key": name });
    control.addEventListener("change", () => {
      const changed = at || control.value ? [...new Set(paths.toSpliced(at, 1, control.value))].filter(Boolean) : [];
      choose(row, { paths: changed, scale: at ? scale : proposeScale(row.scale, control.value, [...sheets, fields]) });
    });
    return labelled(at ? t("Fields.Fallbacks") : row.label, control);
  }

  /**
   * @param {Row} row
   * @param {Choice} choice
   */
  function drawScale(row, choice) {
    if (!row.scale) return null;
    const { label, other, other_label } = row.scale;
    const name = `scale.${row.name}`;
    /** @type {[string, string][]} */
    const options = [
      ["", label],
      [other, other_label],
    ];
    const control = select(options, choice.scale ?? "", { name, "data-key": name });
    control.addEventListener("change", () =>
      choose(row, { paths: choice.paths, scale: control.value ? other : undefined }),
    );
    return labelled(t("Fields.Scale"), control);
  }

  function drawAcSum() {
    if (![...choices.values()].some(({ scale }) => scale === "ascending")) return null;
    const limits = { type: "number", min: 0, max: 100, required: true };
    const input = el("input", { ...limits, name: "ac_sum", "data-key": "ac_sum", value: acSum });
    input.addEventListener("input", () => {
      if (input.validity.valid) acSum = input.valueAsNumber;
    });
    return labelled(t("Fields.AcSum"), input);
  }

  function draw() {
    const chooser = select(
      samples.map(({ id, name }) => [id, name]),
      sample?.id ?? "",
      { name: "sample", "data-key": "sample" },
    );
    chooser.addEventListener("change", () => {
      sample = samples[chooser.selectedIndex];
      fields = sample.fields();
      draw();
    });
    const sampleField = el("label", { class: "rc-field" }, el("b", {}, t("Fields.Sample")), chooser);
    redraw(list, [
      el("p", { class: "rc-aside" }, known ? t("Fields.Known", { system: known.label }) : t("Fields.Hint")),
      sample ? el("div", { class: "rc-mapping" }, sampleField) : el("p", { class: "rc-alert" }, t("Fields.NoActors")),
      ...rows.filter((row) => row.used).map(drawRow),
      drawAcSum(),
      el(
        "details",
        { "data-key": "others" },
        el("summary", {}, t("Fields.Others")),
        rows.filter((row) => !row.used).map(drawRow),
      ),
    ]);
  }

  draw();
  return savingForm(t, "rc-fields", list, () => save(asMap(choices, acSum)));
}

/** @param {string} path */
const short = (path) => path.replace(/^system\./, "");

/**
 * @param {Translate} t
 * @param {Protocol.Catalogue} catalogue
 * @param {RC.Variants} variants
 * @returns {Row[]}
 */
function rowsOf(t, catalogue, variants) {
  const inForce = (/** @type {string} */ name) =>
    [catalogue.facts[name].needed_when ?? []].flat().filter((one) => holds([one], variants));
  const isAsked = (/** @type {string} */ name) => !(name in catalogue.facts) || inForce(name).length > 0;
  const facts = Object.entries(catalogue.facts).map(([name, { label, also_called = [], scale }]) => ({
    name,
    label,
    names: [name, label, ...also_called],
    // A fact that only one class needs is of no use where the rules have no classes.
    used: inForce(name).some((one) => Object.keys(one).every(isAsked)),
    scale: scale && catalogue.scales[scale],
  }));
  const names = t("Fields.HitPointNames").split(",");
  return [{ name: "hit_points", label: t("Fields.HitPoints"), names, used: true }, ...facts];
}

/**
 * Returns what was saved, even for a fact whose pack is not loaded now, and a proposal for each row that is open.
 * @param {Row[]} rows
 * @param {RC.OwnMap} saved
 * @param {Fields[]} sheets
 * @param {boolean} proposing
 */
function firstChoices(rows, saved, sheets, proposing) {
  /** @type {Map<string, Choice>} */
  const choices = new Map((saved.cleared ?? []).map((name) => [name, { paths: [] }]));
  for (const [name, path] of Object.entries({ ...saved.facts, hit_points: saved.hit_points })) {
    if (path) choices.set(name, { paths: [path, ...(saved.fallbacks?.[name] ?? [])], scale: saved.scales?.[name] });
  }
  const named = sheets.map((fields) => ({ fields, paths: pathsByName(fields) }));
  for (const row of rows) {
    const paths = choices.get(row.name)?.paths ?? (proposing && row.used ? proposePaths(row, named) : []);
    const scale = proposeScale(row.scale, paths[0], sheets);
    // Fields that were saved with no scales at all have never been checked for one.
    const open = !choices.has(row.name) || (!saved.scales && scale);
    if (!paths.length || !open) continue;
    choices.set(row.name, { paths, scale, proposed: true });
  }
  return choices;
}

/**
 * @param {Map<string, Choice>} choices
 * @param {number} acSum
 * @returns {RC.OwnMap}
 */
function asMap(choices, acSum) {
  const facts = [...choices].filter(([name, { paths }]) => name !== "hit_points" && paths.length);
  const others = [...choices].filter(([, { paths }]) => paths.length > 1);
  return {
    facts: Object.fromEntries(facts.map(([name, { paths }]) => [name, paths[0]])),
    hit_points: choices.get("hit_points")?.paths[0],
    fallbacks: Object.fromEntries(others.map(([name, { paths }]) => [name, paths.slice(1)])),
    scales: Object.fromEntries(facts.flatMap(([name, { scale }]) => (scale ? [[name, scale]] : []))),
    ac_sum: acSum,
    cleared: [...choices].filter(([, { paths }]) => !paths.length).map(([name]) => name),
  };
}
