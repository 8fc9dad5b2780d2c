// Behaves as ACKS II does: its own sort, its own start, an unawaited reset each round, and a timer after each roll.

const { DialogV2 } = foundry.applications.api;
const ROUND_STATUSES = ["done", "delayed", "surprised"];

class AcksCombat extends Combat {
  /** `_sortCombatants` is never asked. */
  setupTurns() {
    if (this.getFlag("acks", "lock-turns") && this.turns.length) return this.turns;
    this.turns = this.combatants.contents;
    if (!this.getFlag("acks", "lock-turns")) this.turns.sort(this.sortCombatantsACKS);
    if (this.turn !== null) this.turn = Math.max(0, Math.min(this.turn, this.turns.length - 1));
    this.current = this._getCurrentState();
    this.previous ??= this.current;
    return this.turns;
  }

  sortCombatantsACKS(a, b) {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || a.name.localeCompare(b.name);
  }

  async startCombat() {
    DialogV2.confirm({ window: { title: "Surprise" }, content: "<p>Roll for surprise and begin?</p>" }).then(
      (begin) => begin && this.internalStartCombat(),
    );
    return this;
  }

  async internalStartCombat() {
    await this.setFlag("acks", "initDone", true);
    await ChatMessage.create({ content: "Declare spells and movement." });
    await this.rollAll();
    await this.update({ round: 1, turn: 0 });
  }

  async rollInitiative(ids, options) {
    await super.rollInitiative(ids, options);
    setTimeout(() => game.combats.has(this.id) && this.update({ turn: 0 }), 200);
    return this;
  }

  async nextTurn() {
    const acts = (combatant) => this.round !== 1 || !combatant.actor?.statuses.has("surprised");
    const turn = this.turns.findIndex((combatant, index) => index > (this.turn ?? -1) && acts(combatant));
    if (!this.started || turn === -1) return this.nextRound();
    await this.update({ turn }, { direction: 1 });
    return this;
  }

  async nextRound() {
    if (game.settings.get("acks", "initiativePersistence") !== "keep") this.resetAll();
    for (const { actor } of this.combatants) {
      for (const status of ROUND_STATUSES) actor?.toggleStatusEffect(status, { active: false });
    }
    ChatMessage.create({ content: `Round ${this.round + 1}: declare spells and movement, then roll initiative.` });
    return super.nextRound();
  }
}

Hooks.once("init", () => {
  game.settings.register("acks", "initiativePersistence", {
    name: "Initiative persistence",
    scope: "world",
    config: true,
    type: String,
    default: "reset",
    choices: { keep: "Keep", reset: "Reset each round", reroll: "Reroll each round" },
  });
  CONFIG.Combat.documentClass = AcksCombat;
  CONFIG.Combat.initiative.formula = "1d6";
  CONFIG.statusEffects.push(...ROUND_STATUSES.map((id) => ({ id, name: id })));
});
