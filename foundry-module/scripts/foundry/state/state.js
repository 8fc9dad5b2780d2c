import { newId } from "../../link/pairing.js";
import { DoubleClickGuard } from "../../ui/kit/double-click.js";

/**
 * What this tab last heard about one encounter.
 * @typedef {object} Fight
 * @property {RC.View} view
 * @property {boolean} referee Whether the view is the referee's.
 * @property {number} [seq] How many commands the service has stored, if this tab is paired.
 * @property {Protocol.Line[]} [privateLines] The latest lines that no chat card shows.
 */

/**
 * How far the writer has got in keeping one encounter and its combat alike.
 * @typedef {object} SyncState
 * @property {Map<string, Record<string, string>>} sentRoster Each combatant's fields as last sent, as JSON.
 * @property {string} sentSheetConfig How to read sheets, as last sent, as JSON.
 * @property {string} seenRules The referee's choice of rules as last seen, as JSON.
 * @property {string[]} brokenFiles The files that were left out when the encounter last had the service's packs.
 * @property {number} rewrites How often the combat has been written in quick succession.
 * @property {number} [wroteAt] When the combat was last written, by `performance.now()`.
 * @property {Map<string, boolean>} marks The Defeated marks that the combat's next write is to set or take off.
 * @property {{ resuming: boolean }} [toWrite] The combat is to be written again, once the write under way is answered.
 * @property {Promise<unknown>} [writing] Resolves when the combat has no write under way or to come.
 * @property {Record<string, string | undefined>} [declared] Each combatant's action when the combat was last written.
 * @property {number} [rollTimer] The timeout that rolls initiative when the countdown ends.
 */

/**
 * The effects of one encounter that are being applied to one actor.
 * @typedef {{ encounter: string, effects: Protocol.Effect[], skipped: string[], isWritten: boolean }} Applying
 */

/** @typedef {{ encounter: string, user: RC.User, request: RC.Request }} Sent */

/** @typedef {{ shared: Protocol.PublicView, players: Record<string, Protocol.PlayerView> }} Views */

/**
 * Everything that the module remembers in one browser tab. A paired tab learns it from the service, and any other
 * tab from the writer: the one paired tab that the service allows to write to Foundry.
 */
export class ModuleState {
  /** The connection to the service, if this tab is paired. @type {import("../../link/link.js").Link | undefined} */
  link;
  /** Why the link is down. @type {import("../../link/diagnose.js").Finding | undefined} */
  fault;
  /** Whether a command can reach the service, over the link or through the writer. */
  online = false;
  isWriter = false;
  /** @type {Protocol.Catalogue | undefined} */
  catalogue;
  /** The fights, by encounter id. @type {Map<string, Fight>} */
  fights = new Map();
  /**
   * The wounds that were waiting when the service went out of reach, by encounter id.
   * @type {Map<string, { wounds: Protocol.Effect[], seq: number }>}
   */
  waitedBeforeOutage = new Map();
  /** The referee's fuller version of each recent chat card, by result id. @type {Map<string, RC.Card>} */
  refereeCards = new Map();
  /** The notifications that are shown only once, and have been. @type {Set<string>} */
  shownNotices = new Set();
  /** Whether the user has been notified of the present outage. */
  outageNotified = false;
  /** The commands that await the service's answer. @type {Set<Sent>} */
  onTheirWay = new Set();
  /** The commands that were on their way when the link broke, or the page was left. @type {Sent[]} */
  inDoubt = [];
  /** The combatant that the user last typed for, and when. @type {{ id: string, at: number } | undefined} */
  typing;
  /** The mismatches between combatants and tokens that the referee has dismissed. @type {Set<string>} */
  dismissedMismatches = new Set();
  doubleClicks = new DoubleClickGuard();
  /** @type {foundry.applications.api.ApplicationV2 | undefined} */
  rosterWindow;

  /** Resolves when the game system has handled every start and end of turn so far. No click waits for it. */
  turnEvents = Promise.resolve();

  /** The state of `sync/`, which only the writer uses. */
  sync = {
    /** Resolves when every job queued so far has finished. */
    queue: Promise.resolve(),
    /** The writes that Foundry has yet to answer. @type {Set<Promise<unknown>>} */
    writesUnderWay: new Set(),
    /** The ids of the results whose cards are among those. @type {Set<string>} */
    posting: new Set(),
    /** The actors whose effects are begun and not yet acknowledged, by uuid. @type {Map<string, Applying>} */
    applying: new Map(),
    /** When each actor's hit points may next be changed, by uuid. @type {Map<string, Promise<unknown>>} */
    sheetsInUse: new Map(),
    /** Resolves when no sheet shows a former writer's late update. @type {Promise<unknown>} */
    puttingBack: Promise.resolve(),
    /** The ids of the wounds that the referee has confirmed, and that are not yet begun. @type {Set<unknown>} */
    confirmed: new Set(),
    /** The encounters that are being kept in sync, by id. @type {Map<string, SyncState>} */
    encounters: new Map(),
    /** The encounters whose reconciliation is queued and has not begun. @type {Set<string>} */
    queued: new Set(),
    /** The uuids of the tokens lately used outside any combat, oldest first. @type {Set<string>} */
    trackedTokens: new Set(),
  };

  /** The state of `relay/`. */
  relay = {
    tabId: newId(),
    /** What the writer last announced of each encounter. @type {Map<string, Views>} */
    announced: new Map(),
    /**
     * What the writer has last told this tab of each encounter.
     * @type {Map<string, { shared?: Protocol.PublicView, own?: Protocol.PlayerView }>}
     */
    heard: new Map(),
    /** When each user's recent requests reached the writer. @type {Map<string, number[]>} */
    requestTimes: new Map(),
    /** This tab's requests that the writer has yet to answer. @type {Map<string, (reply: RC.Reply) => void>} */
    awaitedReplies: new Map(),
    /** This user's commands that got no answer, by their content. @type {Map<string, { id: string, at: number }>} */
    unanswered: new Map(),
    /** The writer, as known to a tab that has no link. @type {{ tab: string, user: User } | undefined} */
    writer: undefined,
    /** The timeout that notifies the user that the writer has gone. */
    goneTimer: 0,
  };

  /** The drawing that is due. @type {Promise<void> | undefined} */
  drawing;
  /** @type {Set<() => void>} */
  #screens = new Set();

  /**
   * Has `draw` called at every `redraw`.
   * @param {() => void} draw
   * @returns {() => void} A function that stops this.
   */
  onRedraw(draw) {
    this.#screens.add(draw);
    return () => this.#screens.delete(draw);
  }

  /** Has every open screen drawn again. That happens once for many changes, and after what is being sent has gone. */
  redraw() {
    this.drawing ??= new Promise((resolve) => setTimeout(resolve)).then(() => {
      this.drawing = undefined;
      for (const draw of this.#screens) draw();
    });
  }

  /** Forgets the fights, because the service is out of reach. The referee can still see which wounds wait. */
  goOffline() {
    if (this.online) this.waitedBeforeOutage.clear();
    for (const [encounter, { view, seq = 0 }] of this.fights) {
      const wounds = view.effects?.filter(({ waits_for }) => waits_for) ?? [];
      if (wounds.length) this.waitedBeforeOutage.set(encounter, { wounds, seq });
    }
    this.online = this.isWriter = false;
    this.fights.clear();
    this.redraw();
  }
}
