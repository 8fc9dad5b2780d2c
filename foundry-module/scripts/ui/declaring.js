import { commandButton, declareButtons } from "./buttons.js";
import { button, el } from "./dom.js";
import { readDice } from "./fields.js";
import { declarations } from "./form.js";
import { t } from "./text.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./prompt.js").Prompt} Prompt */

/** The rows of the declare phase: a player's own combatants, or the referee's groups. */
export class Declaring {
  /** The rows whose next answer is to stand. @type {Set<string>} */
  #standing = new Set();
  /** @type {Map<string, { asked: string, odds: RC.Odds[] }>} */
  #odds = new Map();

  /**
   * @param {Prompt} prompt
   * @param {() => void} redraw
   */
  constructor(prompt, redraw) {
    this.prompt = prompt;
    this.redraw = redraw;
  }

  /** @param {Desk} desk */
  draw(desk) {
    const able = desk.offer("declare")?.combatants ?? [];
    const rows = desk.referee ? askedGroups(desk, able) : able.map((id) => [id]);
    const locked = !able.length && desk.own.some((id) => desk.view.waiting.includes(id));
    return locked ? [el("p", { class: "rc-aside" }, t("Declare.Locked"))] : rows.map((ids) => this.row(desk, ids));
  }

  /**
   * @param {Desk} desk
   * @param {string[]} ids
   */
  row(desk, ids) {
    const { combatants, waiting } = desk.view;
    const silent = ids.filter((id) => waiting.includes(id));
    const first = combatants[ids[0]];
    const key = ids.join();
    const standing = this.#standing.has(key);
    const toggle = () => {
      if (!this.#standing.delete(key)) this.#standing.add(key);
      this.redraw();
    };
    const byDefault = !desk.referee && first.follows && !first.caster;
    const answers = new Set(ids.map((id) => combatants[id].declaration?.text ?? t("Declare.NotAsked")));
    const state = silent.length ? t(byDefault ? "Declare.ByDefault" : "Declare.Asked") : [...answers].join("; ");
    const odds = desk.referee || first.follows ? undefined : this.#oddsFor(desk, ids[0]);
    return el(
      "div",
      { class: "rc-row", role: "group", "aria-label": first.name },
      el(
        "p",
        { class: "rc-row-head" },
        el("span", { class: "rc-name" }, desk.names(ids, 2)),
        el("span", { class: silent.length && !byDefault ? "rc-asked" : "rc-aside", title: state }, state),
        el(
          "label",
          { class: "rc-check rc-aside", title: t("Declare.StandingHint") },
          el("input", { type: "checkbox", "data-key": `standing ${key}`, checked: standing, change: toggle }),
          t("Declare.Standing"),
        ),
      ),
      // Those in a group who were given their own answer keep it.
      el(
        "div",
        { class: "rc-buttons" },
        declareButtons(desk, this.prompt, silent.length ? silent : ids, { standing, odds }),
      ),
    );
  }

  /**
   * Asked for once, and again only when something that they depend on has changed.
   * @param {Desk} desk
   * @param {string} id
   */
  #oddsFor(desk, id) {
    const { moment, variants, combatants } = desk.view;
    const asked = JSON.stringify([
      moment,
      variants,
      combatants[id].facts,
      Object.values(combatants).map((who) => [who.marks, who.defeated]),
    ]);
    const known = this.#odds.get(id) ?? { asked: "", odds: [] };
    this.#odds.set(id, known);
    if (known.asked !== asked) {
      known.asked = asked;
      const compare = declarations(desk).map(({ action }) => ({ action }));
      desk.host.send({ type: "odds", args: { combatant: id, compare } }).then((reply) => {
        known.odds = (reply.type === "result" && reply.odds?.compared) || [];
        this.redraw();
      });
    }
    return known.odds;
  }
}

/**
 * The referee's combatants who were asked, by group, with each group's casters apart.
 * @param {Desk} desk
 * @param {string[]} able
 */
function askedGroups(desk, able) {
  const { combatants, waiting } = desk.view;
  const asked = able.filter((id) => !combatants[id].owners && (waiting.includes(id) || combatants[id].declaration));
  const groupOf = (/** @type {string} */ id) =>
    `${combatants[id].caster} ${combatants[id].group ?? combatants[id].side}`;
  return [...Map.groupBy(asked, groupOf).values()];
}

/**
 * Marks a whole side in one click.
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
export function drawSurprise(desk, prompt) {
  const { combatants, phase } = desk.view;
  const able = desk.offer("surprise")?.combatants;
  if (!able || phase === "act") return null;
  const buttons = [...Map.groupBy(able, (id) => combatants[id].side)].map(([side, ids]) => {
    const clear = ids.every((id) => combatants[id].marks.includes("surprised"));
    const request = { type: "surprise", args: { combatants: ids, clear } };
    return commandButton(prompt, t(`Side.${side}`), request, { "aria-pressed": String(clear) });
  });
  const label = t("Declare.Surprised");
  return el(
    "div",
    { class: "rc-buttons", role: "group", "aria-label": label },
    el("span", { class: "rc-aside" }, label),
    buttons,
  );
}

/**
 * For a referee who rolls initiative with real dice: one box for each die that the roster uses.
 * @param {Desk} desk
 * @param {Prompt} prompt
 */
export function drawEnteredDice(desk, prompt) {
  if (!desk.offer("roll")) return null;
  const { dice = [] } = desk.view;
  const boxes = dice.map((ids) => {
    const label = desk.names(ids, 2);
    return el(
      "label",
      { class: "rc-field" },
      el("span", {}, label),
      el("input", { type: "text", inputmode: "numeric", "data-dice": ids[0] }),
    );
  });
  const roll = (/** @type {Event} */ { target }) =>
    prompt.send({
      type: "roll",
      dice: readDice(/** @type {HTMLElement} */ (/** @type {Node} */ (target).parentElement)),
    });
  const summary = el("summary", {}, t("Declare.EnterDice"));
  return el(
    "details",
    { "data-key": `dice ${desk.view.moment}` },
    summary,
    boxes,
    button("roll entered", t("Declare.RollEntered"), roll),
  );
}
