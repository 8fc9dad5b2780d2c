// Behaves as Hyperborea does: the end of a round resets or rerolls without waiting, and then moves to the first turn.

const persistence = () => game.settings.get("hyp3e", "rerollInitiative");
const rollEveryone = (combat) =>
  combat.rollInitiative(
    combat.combatants.map(({ id }) => id),
    { formula: "1d6" },
  );

class HyperboreaCombat extends Combat {
  async startCombat() {
    await super.startCombat();
    if (persistence() !== "reset") await rollEveryone(this);
    return this;
  }

  async _onEndRound(context) {
    if (persistence() === "reset") this.resetAll();
    if (persistence() === "reroll") rollEveryone(this);
    await super._onEndRound(context);
    await this.activateCombatant(0);
  }

  async activateCombatant(turn) {
    if (game.user.isGM) await game.combat.update({ turn });
  }

  async resetAll() {
    const flags = { hyp3e: { isMelee: null, isMissile: null, isMagic: null, isMovement: null } };
    await this.updateEmbeddedDocuments(
      "Combatant",
      this.combatants.map(({ id }) => ({ _id: id, flags })),
    );
    await super.resetAll();
  }
}

class HyperboreaGroupCombat extends HyperboreaCombat {
  /** Whoever is asked for, every side rolls. */
  async rollInitiative() {
    const updates = [];
    for (const members of Map.groupBy(this.combatants.contents, ({ token }) => token?.disposition).values()) {
      const { total } = await new Roll("1d6").evaluate();
      updates.push(...members.map(({ id }) => ({ _id: id, initiative: total })));
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    await ChatMessage.create({ content: "The groups roll." });
    await this.activateCombatant(0);
    return this;
  }
}

Hooks.once("init", () => {
  const world = { scope: "world", config: true };
  game.settings.register("hyp3e", "isGroupInitiative", {
    ...world,
    type: Boolean,
    default: true,
    requiresReload: true,
  });
  game.settings.register("hyp3e", "rerollInitiative", { ...world, type: String, default: "reset" });
  const grouped = game.settings.get("hyp3e", "isGroupInitiative");
  CONFIG.Combat.documentClass = grouped ? HyperboreaGroupCombat : HyperboreaCombat;
  CONFIG.Combat.initiative.formula = "1d6";
});
