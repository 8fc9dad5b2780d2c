// Combat: the order, the pointer and the turn events.

import { mergeObject } from "../core/utils.js";
import { DialogV2 } from "../ui/dialog.js";
import { Document } from "./document.js";

const isCount = (value) => Number.isInteger(value) && value >= 0;

export class Combat extends Document {
  static documentName = "Combat";
  static fields = { type: "base", system: {}, scene: null, active: false, round: 0, turn: null, sort: 0 };
  static embedded = { CombatantGroup: "groups", Combatant: "combatants" };
  static rules = { round: isCount, turn: (value) => value === null || isCount(value) };

  prepareDerivedData() {
    this.scene = game.scenes.get(this._source.scene) ?? null;
    this.turns ??= [];
    this.current ??= this._getCurrentState();
    if (this.combatants.size && !this.turns.length) this.setupTurns();
  }

  get combatant() {
    return this.turn === null ? null : this.turns[this.turn];
  }

  get nextCombatant() {
    return this.turns[((this.turn ?? -1) + 1) % this.turns.length];
  }

  get started() {
    return this.round > 0;
  }

  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }

  get isView() {
    return this === game.combat;
  }

  get settings() {
    return game.settings.get("core", "combatTrackerConfig");
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    if (actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(({ actorId }) => actorId === (actor.id ?? actor));
  }

  async activate() {
    for (const other of game.combats) if (other !== this && other.isActive) await other.update({ active: false });
    await this.update({ active: true });
    return this;
  }

  // The order

  setupTurns() {
    // The comparator is passed unbound, so it has no `this`.
    this.turns = this.combatants.contents.sort(this._sortCombatants);
    if (this.turn !== null) this.turn = Math.max(0, Math.min(this.turn, this.turns.length - 1));
    this.current = this._getCurrentState();
    this.previous ??= this.current;
    return this.turns;
  }

  _sortCombatants(a, b) {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
  }

  _getCurrentState(combatant = this.combatant) {
    const { round, turn } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  // Moving the pointer

  async startCombat() {
    const changes = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, changes);
    await this.update(changes);
    return this;
  }

  async nextTurn() {
    const turn = this.#firstToAct((this.turn ?? -1) + 1);
    if (!this.started || turn === -1) return this.nextRound();
    return this.#move("combatTurn", this.round, turn, 1);
  }

  async nextRound() {
    const turn = this.turn === null ? null : Math.max(this.#firstToAct(0), 0);
    return this.#move("combatRound", this.round + 1, turn, 1);
  }

  async previousTurn() {
    if (!this.started) return this;
    return this.turn ? this.#move("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }

  async previousRound() {
    if (!this.started) return this;
    const turn = this.round === 1 || this.turn === null ? null : Math.max(this.turns.length - 1, 0);
    return this.#move("combatRound", this.round - 1, turn, -1);
  }

  async endCombat() {
    const content = "<p>End this encounter and empty the turn tracker?</p>";
    if (await DialogV2.confirm({ window: { title: "End Encounter" }, content, modal: true })) await this.delete();
    return this;
  }

  getTimeDelta(fromRound, fromTurn, toRound, toTurn) {
    const rounds = Math.max(toRound, 1) - Math.max(fromRound, 1);
    const turns = rounds * this.turns.length + (toTurn ?? 0) - (fromTurn ?? 0);
    return rounds * CONFIG.time.roundTime + turns * CONFIG.time.turnTime;
  }

  #firstToAct(from) {
    return this.turns.findIndex((each, index) => index >= from && !(this.settings.skipDefeated && each.isDefeated));
  }

  async #move(hook, round, turn, direction) {
    const changes = { round, turn };
    const options = { direction, worldTime: { delta: this.getTimeDelta(this.round, this.turn, round, turn) } };
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }

  // Initiative

  async rollInitiative(ids, { formula = null, updateTurn = true, messageOptions = {} } = {}) {
    const updates = [];
    const messages = [];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      updates.push({ _id: combatant.id, initiative: roll.total });
      messages.push({
        speaker: { alias: combatant.name },
        flavor: "Initiative",
        rolls: [roll],
        sound: messages.length ? null : CONFIG.sounds.dice,
        whisper: combatant.hidden ? ChatMessage.getWhisperRecipients("GM").map((user) => user.id) : [],
        flags: { core: { initiativeRoll: true } },
        ...messageOptions,
      });
    }
    const pointer = updateTurn ? {} : { combatTurn: this.turn };
    await this.updateEmbeddedDocuments("Combatant", updates, { turnEvents: false, ...pointer });
    await ChatMessage.create(messages);
    return this;
  }

  async rollAll(options) {
    return this.rollInitiative(
      unrolled(this).map((each) => each.id),
      options,
    );
  }

  async rollNPC(options) {
    return this.rollInitiative(
      unrolled(this)
        .filter((each) => each.isNPC)
        .map((each) => each.id),
      options,
    );
  }

  async resetAll({ updateTurn = true } = {}) {
    const combatants = this.combatants.map(({ id }) => ({ _id: id, initiative: null }));
    const turn = updateTurn ? this.#turnAfter("update", combatants) : this.turn;
    await this.update({ turn, combatants }, { diff: false, turnEvents: false });
  }

  async setInitiative(id, initiative) {
    await this.combatants.get(id, { strict: true }).update({ initiative });
  }

  // Keeping up with writes

  _preDescendantOperation(type, action, data, options) {
    if (type !== "Combatant" || "combatTurn" in options || !this.combatant) return;
    options.combatTurn = this.#turnAfter(action, data);
  }

  /** Where the present combatant will stand after a write to Combatants, or their successor if it removes them. */
  #turnAfter(action, data) {
    if (!this.combatant) return this.turn;
    const source = this.toObject();
    if (action === "create") source.combatants.push(...data);
    else if (action === "delete") source.combatants = source.combatants.filter(({ _id }) => !data.includes(_id));
    else
      for (const diff of data)
        mergeObject(
          source.combatants.find(({ _id }) => _id === diff._id),
          diff,
          { performDeletions: true },
        );
    const order = new this.constructor(source).turns.map(({ id }) => id);
    const holder = this.turns.slice(this.turn).find(({ id }) => order.includes(id));
    return holder ? order.indexOf(holder.id) : 0;
  }

  /** A change of flags alone does not re-sort. */
  _onUpdate(changed, options) {
    const prior = this.current;
    if ("combatants" in changed) this.setupTurns();
    this.#noteTurn(prior, options);
  }

  _onCreateDescendantDocuments(_parent, field, documents, _data, options) {
    this.#afterDescendants(options);
    if (field === "combatants" && game.user.isActiveGM) for (const each of documents) this._onEnter(each);
  }

  _onUpdateDescendantDocuments(_parent, _field, _documents, _changes, options) {
    this.#afterDescendants(options);
  }

  _onDeleteDescendantDocuments(_parent, field, documents, _ids, options) {
    this.#afterDescendants(options);
    if (field === "combatants" && game.user.isActiveGM) for (const each of documents) this._onExit(each);
  }

  #afterDescendants(options) {
    const prior = this._getCurrentState();
    if ("combatTurn" in options) this.updateSource({ turn: options.combatTurn });
    this.setupTurns();
    this.#noteTurn(prior, options);
  }

  #noteTurn(prior, { turnEvents = true }) {
    this.current = this._getCurrentState();
    if (["round", "turn", "combatantId"].every((key) => prior[key] === this.current[key])) return;
    this.previous = prior;
    if (turnEvents) this._manageTurnEvents();
  }

  /** The callbacks go to a user, so they run on each of that user's tabs. */
  async _manageTurnEvents() {
    if (!this.started) return;
    const { previous, current } = this;
    if (game.user.isActiveGM) await this.#raiseBetween(previous, current);
    Hooks.callAll("combatTurnChange", this, previous, current);
  }

  /**
   * Foundry's public tracker says that going back raises nothing, that rows and rounds which are jumped over are
   * skipped, and that another combatant on the same row is a change of turn. Nothing says what a null turn does, so it
   * is taken to stand before the first row.
   */
  async #raiseBetween(from, to) {
    const [fromTurn, toTurn] = [from.turn ?? -1, to.turn ?? -1];
    const goesOn = to.round === from.round && toTurn >= fromTurn && to.combatantId !== from.combatantId;
    if (!goesOn && to.round <= from.round) return;
    const [ending, starting] = [from, to].map(({ combatantId }) => this.combatants.get(combatantId));
    const rows = [...this.turns];
    if (ending && from.round) await this.#raiseTurn("End", ending, from.round, from.turn, false);
    for (let round = Math.max(from.round, 1); round <= to.round; round++) {
      const skipped = round > from.round && round < to.round;
      if (round > from.round) await this.#raiseRound("Start", round, skipped);
      const stop = round === to.round ? toTurn : rows.length;
      for (let turn = round === from.round ? fromTurn + 1 : 0; turn < stop; turn++) {
        for (const edge of ["Start", "End"]) await this.#raiseTurn(edge, rows[turn], round, turn, true);
      }
      if (round < to.round) await this.#raiseRound("End", round, skipped);
    }
    if (starting) await this.#raiseTurn("Start", starting, to.round, to.turn, false);
  }

  /** The callbacks do nothing by default, so regions, movement and expiry are beside them and not in them. */
  async #raiseTurn(edge, combatant, round, turn, skipped) {
    const context = { round, turn, skipped };
    await this[`_on${edge}Turn`](combatant, context);
    if (edge === "Start" && combatant.token) await this._clearMovementHistoryOnStartTurn(combatant, context);
    await ActiveEffect.registry?.refresh(`turn${edge}`, { combat: this });
    this.#tellRegions(`tokenTurn${edge}`, combatant, context);
  }

  async #raiseRound(edge, round, skipped) {
    await this[`_on${edge}Round`]({ round, skipped });
    await ActiveEffect.registry?.refresh(`round${edge}`, { combat: this });
    for (const combatant of this.turns) this.#tellRegions(`tokenRound${edge}`, combatant, { round, skipped });
  }

  #tellRegions(name, combatant, context) {
    const { token } = combatant;
    for (const region of token?.regions ?? [])
      region._triggerEvent(name, { token, combatant, combat: this, ...context });
  }

  async _clearMovementHistoryOnStartTurn() {}
  async _onEndTurn() {}
  async _onEndRound() {}
  async _onStartRound() {}
  async _onStartTurn() {}
  async _onEnter() {}
  async _onExit() {}

  _canChangeRound() {
    return true;
  }

  _canChangeTurn() {
    return true;
  }
}

const unrolled = (combat) => combat.combatants.filter((each) => each.isOwner && each.initiative === null);
