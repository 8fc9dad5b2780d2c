import { listNames } from "./text.js";

const DOUBLE_CLICK_MS = 400;
const MOVES_PLAY = new Set(["start", "roll", "next", "next_round", "undo"]);
let lastMoved = Number.NEGATIVE_INFINITY;
// Where the browser has counted the clicks, its word is better than the clock's.
const noteClick = (/** @type {MouseEvent} */ { detail }) => {
  lastMoved = detail === 2 ? performance.now() : Number.NEGATIVE_INFINITY;
};
addEventListener("click", noteClick, true);

/**
 * A player's view: what everyone sees, and what is theirs.
 * @param {RC.PublicView} shared
 * @param {RC.OwnView} [own]
 * @returns {RC.View}
 */
export function playerView(shared, own) {
  return { ...shared, offers: [], cues: [], ...own, combatants: { ...shared.combatants, ...own?.combatants } };
}

/**
 * @param {RC.When | undefined} when
 * @param {RC.Variants} variants
 */
export function holds(when, variants) {
  const met = (/** @type {RC.When[0]} */ one) =>
    Object.entries(one).every(([name, allowed]) => !(name in variants) || allowed.includes(variants[name]));
  return !when || when.some(met);
}

/**
 * What Foundry, or the practice page, does for a panel.
 * @typedef {object} Host
 * @property {(request: RC.Request) => Promise<RC.Reply>} send
 * @property {() => void} openRoster
 * @property {(id: string, follows: boolean) => void} [rememberFollower]
 * @property {string} [target] the combatant that the user has targeted; empty if the target is not in the fight
 * @property {RC.Line[]} [lines] the latest that only the referee may see
 * @property {RC.Effect[]} [toConfirm]
 * @property {(effect: RC.Effect, apply: boolean) => void} [settle]
 * @property {string[]} [hurt] casters who lost hit points outside Roundcaller
 * @property {number | null} [seconds] left to declare
 */

/** One user's place at one fight, at one moment: all that a panel needs in order to draw and to act. */
export class Desk {
  /**
   * @param {RC.Catalogue} catalogue
   * @param {RC.View} view
   * @param {boolean} referee whether the view is the referee's
   * @param {Host} host
   */
  constructor(catalogue, view, referee, host) {
    this.catalogue = catalogue;
    this.view = view;
    this.referee = referee;
    this.host = host;
  }

  /** @param {string} command */
  label(command) {
    return this.catalogue.commands[command].label;
  }

  /** @param {string} id */
  name(id) {
    return this.view.combatants[id]?.name ?? "";
  }

  /**
   * @param {string[]} ids
   * @param {number} [most]
   */
  names(ids, most) {
    const names = ids.map((id) => this.name(id));
    return listNames(names, most);
  }

  /** @param {string} id */
  isLiving(id) {
    const who = this.view.combatants[id];
    return Boolean(who) && !who.defeated && !who.marks.includes("retreated");
  }

  /** The combatants that this user commands. */
  get own() {
    return Object.keys(this.view.combatants).filter((id) => this.view.combatants[id].facts);
  }

  /**
   * @param {string} command
   * @param {string} [id]
   */
  offer(command, id) {
    const offer = this.view.offers.find((one) => one.command === command);
    return id && !offer?.combatants?.includes(id) ? undefined : offer;
  }

  /**
   * The argument that says whom a command is for.
   * @param {string} command
   * @param {string[]} ids
   * @returns {RC.Args}
   */
  subject(command, ids) {
    const { subject } = this.catalogue.commands[command];
    return subject ? { [subject]: subject === "combatant" ? ids[0] : ids } : {};
  }

  /**
   * The service answers faster than a double click ends, so the second click would be taken for a new one.
   * @param {RC.Request} request
   * @returns {Promise<RC.Reply>}
   */
  async send(request) {
    if (MOVES_PLAY.has(request.type)) {
      if (performance.now() - lastMoved < DOUBLE_CLICK_MS) return { type: "result" };
      lastMoved = performance.now();
    }
    return this.host.send({ expect: this.offer(request.type)?.expect, ...request });
  }
}
