// Behaves as Cairn does: a friend's d20 is a dexterity save that gives 1 or -1, and everyone else gets 0.

class CairnCombat extends Combat {
  async rollInitiative(ids, options) {
    await super.rollInitiative(ids, options);
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      const saved = combatant.initiative <= combatant.actor.system.abilities.DEX.value;
      await combatant.update({ initiative: combatant.token?.disposition !== 1 ? 0 : saved ? 1 : -1 });
    }
  }
}

Hooks.once("init", () => {
  CONFIG.Combat.documentClass = CairnCombat;
  CONFIG.Combat.initiative.formula = "1d20";
});
