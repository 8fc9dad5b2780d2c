// What we add to the combat tracker: the panel, a tray of notices, and marks on the rows.

import { drawMarks, explain } from "../ui/card.js";
import { findingText } from "../ui/connection.js";
import { button, el, island, redraw } from "../ui/dom.js";
import { Panel } from "../ui/panel.js";
import { drawEffects, reminder } from "../ui/reminders.js";
import { t } from "../ui/text.js";
import { deskFor } from "./desks.js";
import { combatOf, encounterOf, flagsOf, isOurs, isRunning, setLeft } from "./encounters.js";
import { lastEnded, restoreEnded } from "./restore.js";
import { savedLink } from "./service.js";
import { ConnectionWindow } from "./settings.js";
import { hasGroupTracker, useIndividualTracker } from "./systems.js";
import { redrawScreens, screens, table } from "./table.js";

/** @typedef {foundry.applications.sidebar.tabs.CombatTracker} Tracker */
/** @typedef {import("../ui/desk.js").Desk} Desk */

const TICK_MS = 500;
/** The sidebar's tracker and its pop-out each have their own. @type {Map<Tracker, Extras>} */
const extras = new Map();

class Extras {
  element = el("div", { class: "rc-extras" });
  #tray = island("rc-tray");
  /** @type {{ combat: Combat | null, panel: Panel } | undefined} */
  #shown;

  /** @param {Tracker} tracker */
  constructor(tracker) {
    this.tracker = tracker;
  }

  draw() {
    const combat = this.tracker.viewed;
    const desk = () => (combat && isRunning(combat) ? deskFor(encounterOf(combat)) : undefined);
    // A form that is open for one combat must not be sent to another.
    if (this.#shown?.combat !== combat) {
      this.#shown = { combat, panel: new Panel(desk) };
      this.element.replaceChildren(this.#tray, this.#shown.panel.element);
    }
    this.#shown.panel.draw();
    redraw(this.#tray, game.ready ? drawTray(combat) : []);
    markRows(this.tracker.element, desk());
  }
}

export function extendTracker() {
  Hooks.on("renderCombatTracker", (tracker, element) => {
    const ours = extras.get(tracker) ?? new Extras(tracker);
    extras.set(tracker, ours);
    // Systems replace the tracker's templates, so any part may be missing.
    const header = element.querySelector(".combat-tracker-header");
    if (!element.contains(ours.element)) header ? header.after(ours.element) : element.prepend(ours.element);
    ours.draw();
  });
  Hooks.on("closeCombatTracker", (tracker) => void extras.delete(tracker));
  Hooks.on("getCombatContextOptions", (tracker, entries) => {
    entries.push(handOver(tracker, "Tracker.Leave", true), handOver(tracker, "Tracker.Take", false));
  });

  const drawAll = () => {
    for (const one of extras.values()) if (one.tracker.element) one.draw();
  };
  screens.add(drawAll);
  setInterval(() => [...extras.keys()].some(({ viewed }) => flagsOf(viewed).countdown) && drawAll(), TICK_MS);
}

/**
 * @param {Tracker} tracker
 * @param {string} text
 * @param {boolean} left
 */
function handOver(tracker, text, left) {
  const label = `ROUNDCALLER.${text}`;
  const icon = '<i class="fa-solid fa-bullhorn"></i>';
  const visible = () => Boolean(game.user.isGM && tracker.viewed && isOurs(tracker.viewed) === left);
  const click = () => tracker.viewed && setLeft(tracker.viewed, left);
  if (game.release.generation < 14) return { name: label, icon, condition: visible, callback: click };
  return { label, icon, visible, onClick: click };
}

/** @param {Combat | null} combat */
function drawTray(combat) {
  const note = (/** @type {string} */ key) => el("p", { class: "rc-aside" }, t(key));
  const stranded = !table.online && flagsOf(combat).first;
  if (!game.user.isGM) return [stranded && note("Notice.RefereeGone")];

  const connection = button("connection", t("Connection.Label"), () => new ConnectionWindow().render({ force: true }));
  const unpaired = t(table.online ? "Tracker.Assistant" : "Tracker.Unpaired");
  const homeless = [...table.fights.keys()].filter((encounter) => !combatOf(encounter)).map((one) => deskFor(one));
  return [
    !table.link && reminder(unpaired, [connection]),
    table.fault && reminder(findingText(table.fault, savedLink()), [connection]),
    combat && table.online && !isOurs(combat) && note("Tracker.Left"),
    combat &&
      isRunning(combat) &&
      hasGroupTracker() &&
      reminder(t("Tracker.Grouped"), [
        button("individual", t("Tracker.Ungroup"), () => useIndividualTracker().then(redrawScreens)),
      ]),
    !combat && lastEnded() && button("restore", t("Tracker.Restore"), restoreEnded),
    ...homeless.flatMap((desk) => (desk ? drawEffects(desk) : [])),
  ];
}

/**
 * @param {HTMLElement} tracker
 * @param {Desk | undefined} desk
 */
function markRows(tracker, desk) {
  const places = new Map(desk?.view.order.map((place) => [place.id, place]));
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (tracker.querySelectorAll("li[data-combatant-id]"))) {
    const id = row.dataset.combatantId ?? "";
    const [who, place] = [desk?.view.combatants[id], places.get(id)];
    // Foundry marks one combatant, and a turn may be twelve orcs'.
    row.classList.toggle("rc-acting", Boolean(desk?.view.active.includes(id)));

    const cell = /** @type {HTMLElement | null} */ (row.querySelector(".token-initiative"));
    if (cell && desk) cell.title = place ? explain(place) : "";
    const numberShown = cell?.querySelector("input") || cell?.textContent?.trim();
    const marks = [
      place && !numberShown && el("span", { class: "rc-mark rc-total", title: explain(place) }, place.total),
      desk?.view.waiting.includes(id) && el("span", { class: "rc-mark", "data-mark": "asked" }, t("Declare.Asked")),
      ...(desk && who ? drawMarks(desk.catalogue, who) : []),
    ].filter(Boolean);
    const holder = row.querySelector(".rc-marks") ?? el("div", { class: "roundcaller rc-marks" });
    redraw(holder, marks);
    if (!marks.length) holder.remove();
    else if (!row.contains(holder)) (row.querySelector(".combatant-controls") ?? row).append(holder);
  }
}
