// Adds the panel, a tray of notices and the rows' marks to Foundry's combat tracker.

import { drawMarks, explain } from "../../ui/card.js";
import { findingText } from "../../ui/connection.js";
import { button, el, redraw, rootElement } from "../../ui/dom.js";
import { Panel } from "../../ui/panel.js";
import { drawEffects, reminder } from "../../ui/reminders.js";
import { lacksRatings } from "../../ui/sheet-fields.js";
import { outageText } from "../relay/remote.js";
import { savedLink } from "../relay/service.js";
import { combatOf, encounterOf, flagsOf, isOurs, isRunning, setLeft } from "../state/encounters.js";
import { t } from "../state/text.js";
import { lastEnded, restoreEnded } from "../sync/restore.js";
import { gameSystem } from "../systems/index.js";
import { drawDoubts } from "./doubts.js";
import { ConnectionWindow, FieldsWindow } from "./settings-windows.js";
import { viewModelFor } from "./view-models.js";

/** @import { ModuleState } from "../state/state.js" */
/** @import { ViewModel } from "../../ui/view-model.js" */

/** @typedef {foundry.applications.sidebar.tabs.CombatTracker} Tracker */

const TICK_MS = 500;

/** The module's additions to one tracker. */
class Extras {
  element = el("div", { class: "rc-extras" });
  #tray = rootElement("rc-tray");
  /** @type {{ combat: Combat | null, panel: Panel } | undefined} */
  #shown;

  /**
   * @param {ModuleState} state
   * @param {Tracker} tracker
   */
  constructor(state, tracker) {
    this.state = state;
    this.tracker = tracker;
  }

  draw() {
    const { state } = this;
    const combat = this.tracker.viewed;
    const getModel = () => (combat && isRunning(state, combat) ? viewModelFor(state, encounterOf(combat)) : undefined);
    // A form that is open for one combat must not be sent to another.
    if (this.#shown?.combat !== combat) {
      this.#shown = { combat, panel: new Panel(getModel) };
      this.element.replaceChildren(this.#tray, this.#shown.panel.element);
    }
    this.#shown.panel.draw();
    redraw(this.#tray, game.ready ? drawTray(state, combat) : []);
    markRows(this.tracker.element, combat, getModel());
    if (getModel()) gameSystem().adjustTracker(this.tracker.element);
  }
}

/** @param {ModuleState} state */
export function extendTracker(state) {
  /** The sidebar's tracker and its pop-out each have their own. @type {Map<Tracker, Extras>} */
  const extras = new Map();
  Hooks.on("renderCombatTracker", (tracker, element) => {
    const ours = extras.get(tracker) ?? new Extras(state, tracker);
    extras.set(tracker, ours);
    // Systems replace the tracker's templates, so any part may be missing.
    const header = element.querySelector(".combat-tracker-header");
    if (!element.contains(ours.element)) header ? header.after(ours.element) : element.prepend(ours.element);
    ours.draw();
  });
  Hooks.on("closeCombatTracker", (tracker) => void extras.delete(tracker));
  Hooks.on("getCombatContextOptions", (tracker, entries) => {
    entries.push(handOverItem(tracker, "Tracker.Leave", true), handOverItem(tracker, "Tracker.Take", false));
  });

  const drawAll = () => {
    for (const one of extras.values()) if (one.tracker.element) one.draw();
  };
  state.onRedraw(drawAll);
  setInterval(() => [...extras.keys()].some(({ viewed }) => flagsOf(viewed).countdown) && drawAll(), TICK_MS);
}

/**
 * Returns the item of the encounter menu that leaves a combat to Foundry, or takes it back.
 * @param {Tracker} tracker
 * @param {string} text
 * @param {boolean} left
 */
function handOverItem(tracker, text, left) {
  const label = `ROUNDCALLER.${text}`;
  const icon = '<i class="fa-solid fa-bullhorn"></i>';
  const visible = () => Boolean(game.user.isGM && tracker.viewed && isOurs(tracker.viewed) === left);
  const click = () => tracker.viewed && setLeft(tracker.viewed, left);
  if (game.release.generation < 14) return { name: label, icon, condition: visible, callback: click };
  return { label, icon, visible, onClick: click };
}

/**
 * Draws the notices above the panel: the state of the connection, and effects of fights that have no combat.
 * @param {ModuleState} state
 * @param {Combat | null} combat
 */
function drawTray(state, combat) {
  const note = (/** @type {string} */ key) => el("p", { class: "rc-aside" }, t(key));
  const refereeGone = !state.online && flagsOf(combat).first;
  if (!game.user.isGM) return [refereeGone && el("p", { class: "rc-aside" }, outageText())];

  const connection = button("connection", t("Connection.Label"), () =>
    new ConnectionWindow(state).render({ force: true }),
  );
  const unpaired = t(state.online ? "Tracker.Assistant" : "Tracker.Unpaired");
  const withoutCombat = [...state.fights.keys()]
    .filter((encounter) => !combatOf(encounter))
    .map((one) => viewModelFor(state, one));
  return [
    !state.link && reminder(unpaired, [connection]),
    state.fault && reminder(findingText(t, state.fault, savedLink()), [connection]),
    combat && state.online && !isOurs(combat) && note("Tracker.Left"),
    combat &&
      isRunning(state, combat) &&
      gameSystem().hasGroupTracker() &&
      reminder(t(gameSystem().groupTrackerText), [
        button("individual", t("Tracker.Ungroup"), () =>
          gameSystem()
            .useIndividualTracker()
            .then(() => state.redraw()),
        ),
      ]),
    combat && isRunning(state, combat) && drawFieldsPointer(state, combat),
    ...(combat && isRunning(state, combat) ? drawDoubts(state, combat) : []),
    !combat && lastEnded() && button("restore", t("Tracker.Restore"), restoreEnded),
    ...withoutCombat.flatMap((model) => (model ? drawEffects(model) : [])),
  ];
}

/**
 * Points to Sheet Fields, up to the first round, if no sheet has given any rating.
 * @param {ModuleState} state
 * @param {Combat} combat
 */
function drawFieldsPointer(state, combat) {
  const model = viewModelFor(state, encounterOf(combat));
  if (!model || model.view.round > 1 || !lacksRatings(model)) return null;
  const open = () => new FieldsWindow(state).render({ force: true });
  return reminder(t("Fields.NoRatings"), [button("fields", t("Fields.Label"), open)]);
}

/**
 * Adds to each row its marks, the reasons for its initiative, and whether it is acting.
 * @param {HTMLElement} tracker
 * @param {Combat | null} combat
 * @param {ViewModel | undefined} model
 */
function markRows(tracker, combat, model) {
  const entries = new Map(model?.view.order.map((entry) => [entry.id, entry]));
  const rows = [.../** @type {NodeListOf<HTMLElement>} */ (tracker.querySelectorAll("li[data-combatant-id]"))];
  const firstActing = rows.find(({ dataset }) => model?.view.active.includes(dataset.combatantId ?? ""));
  const step = model?.stepLabel(model.view.step);
  for (const row of rows) {
    const id = row.dataset.combatantId ?? "";
    const [who, entry] = [model?.view.combatants[id], entries.get(id)];
    // Foundry highlights only one combatant, but several may share the turn.
    row.classList.toggle("rc-acting", Boolean(model?.view.active.includes(id)));

    const cell = /** @type {HTMLElement | null} */ (row.querySelector(".token-initiative"));
    if (cell && model) cell.title = entry ? explain(t, entry) : "";
    const numberShown = cell?.querySelector("input") || cell?.textContent?.trim();
    const number = who?.name !== combat?.combatants.get(id)?.name?.trim() && who?.name.match(/ (\(\d+\)|#\d+)$/)?.[1];
    const marks = [
      id === firstActing?.dataset.combatantId && step && el("span", { class: "rc-mark", "data-mark": "step" }, step),
      number && el("span", { class: "rc-name", title: who?.name }, number),
      entry?.total && !numberShown && el("span", { class: "rc-mark rc-total", title: explain(t, entry) }, entry.total),
      model?.view.waiting.includes(id) && el("span", { class: "rc-mark", "data-mark": "asked" }, t("Declare.Asked")),
      ...(model && who ? drawMarks(model, who) : []),
    ].filter(Boolean);
    const holder = row.querySelector(".rc-marks") ?? el("div", { class: "roundcaller rc-marks" });
    redraw(holder, marks);
    if (!marks.length) holder.remove();
    else if (!row.contains(holder)) (row.querySelector(".combatant-controls") ?? row).append(holder);
  }
}
