import { el, redraw, select } from "./dom.js";
import { savingForm } from "./variants.js";
import { holds } from "./view-model.js";

/** @import { Translate } from "./text.js" */

/** @typedef {{ id: string, name: string, fields: () => Map<string, RC.Value> }} Sample */

/** @param {string} text */
const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Returns the path of a field whose key or label is one of these names. Earlier names are preferred.
 * @param {string[]} names
 * @param {Map<string, RC.Value>} fields
 */
export function propose(names, fields) {
  const candidates = [...fields.keys()].filter((path) => !/\.(label|abbr|dtype|min|max)$/.test(path));
  const namesOf = (/** @type {string} */ path) => {
    const stem = path.replace(/\.value$/, "");
    return [stem.slice(stem.lastIndexOf(".") + 1), String(fields.get(`${stem}.label`) ?? "")].map(bare);
  };
  return names.map((name) => candidates.find((path) => namesOf(path).includes(bare(name)))).find(Boolean);
}

/**
 * Draws the form that maps each fact to a field of a sample actor's sheet. It proposes likely fields.
 * @param {Translate} t
 * @param {Protocol.Catalogue} catalogue
 * @param {{ variants: RC.Variants, samples: Sample[], saved: RC.OwnMap, known?: Protocol.SystemInfo }} world
 * @param {(map: RC.OwnMap) => void} save
 */
export function drawSheetFields(t, catalogue, { variants, samples, saved, known }, save) {
  const hitPoints = {
    name: "hit_points",
    label: t("Fields.HitPoints"),
    names: t("Fields.HitPointNames").split(","),
    used: true,
  };
  const facts = Object.entries(catalogue.facts).map(([name, { label, also_called = [], needed_when }]) => ({
    name,
    label,
    names: [name, label, ...also_called],
    used: Boolean(needed_when) && holds([needed_when ?? []].flat(), variants),
  }));
  const rows = [hitPoints, ...facts];
  /** The paths that the referee has chosen. Others may be proposed. @type {Record<string, string | undefined>} */
  const chosen = { ...saved.facts, hit_points: saved.hit_points };
  const proposing = !known && !Object.values(chosen).some(Boolean);
  const list = el("div", { class: "rc-scroll" });
  let sample = samples[0];
  let fields = sample?.fields() ?? new Map();
  const pathOf = (/** @type {typeof hitPoints} */ row) =>
    chosen[row.name] ?? (proposing && row.used ? propose(row.names, fields) : "") ?? "";

  /** @param {typeof hitPoints} row */
  function drawRow(row) {
    const path = pathOf(row);
    const paths = [
      ...new Set([...(path ? [path] : []), ...[...fields.keys()].filter((one) => !/\.(label|abbr|dtype)$/.test(one))]),
    ].sort();
    const options = paths.map((one) => /** @type {[string, string]} */ ([one, one.replace(/^system\./, "")]));
    const control = select([["", t("Form.None")], ...options], path, { name: row.name, "data-key": row.name });
    control.addEventListener("change", () => {
      chosen[row.name] = control.value;
      draw();
    });
    const preview = fields.has(path) ? String(fields.get(path)).slice(0, 40) : path && t("Fields.Absent");
    const proposed = path && chosen[row.name] === undefined && el("span", { class: "rc-mark" }, t("Fields.Proposed"));
    return el(
      "div",
      { class: "rc-mapping" },
      el("label", { class: "rc-field" }, el("span", {}, row.label), control),
      el("output", {}, preview, " ", proposed),
    );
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
    redraw(list, [
      el("p", { class: "rc-aside" }, known ? t("Fields.Known", { system: known.label }) : t("Fields.Hint")),
      sample
        ? el("label", { class: "rc-field" }, el("span", { class: "rc-name" }, t("Fields.Sample")), chooser)
        : el("p", { class: "rc-alert" }, t("Fields.NoActors")),
      ...rows.filter((row) => row.used).map(drawRow),
      el(
        "details",
        { "data-key": "others" },
        el("summary", {}, t("Fields.Others")),
        rows.filter((row) => !row.used).map(drawRow),
      ),
    ]);
  }

  draw();
  return savingForm(t, "rc-fields", list, () => {
    const { hit_points, ...mapped } = Object.fromEntries(
      rows.map((row) => [row.name, pathOf(row)]).filter(([, path]) => path),
    );
    save({ facts: mapped, hit_points });
  });
}
