// Behaves as Dolmenwood does: a d6 for each side, and turn buttons that stay disabled until every side has rolled.

import { button } from "../ui/dom.js";

const TURN_BUTTONS = ["startCombat", "nextTurn", "previousTurn", "nextRound", "previousRound"];
const sideOf = ({ token }) => token?.disposition ?? -1;
const sidesOf = (combat) => Map.groupBy(combat?.combatants.contents ?? [], sideOf);
const hasRolled = (members) => members.some(({ initiative }) => initiative !== null);

/** This is no method of the combat, so a subclass cannot replace it. */
async function rollSide(combat, side) {
  const { total } = await new Roll("1d6").evaluate();
  const members = sidesOf(combat).get(side);
  await combat.updateEmbeddedDocuments(
    "Combatant",
    members.map(({ id }) => ({ _id: id, initiative: total })),
  );
  await ChatMessage.create({ content: `A side rolls ${total}.` });
}

class DolmenCombat extends Combat {
  async rollGroupInitiative() {
    for (const side of sidesOf(this).keys()) await rollSide(this, side);
    return this;
  }

  async rollInitiative(ids) {
    for (const side of new Set(ids.map((id) => sideOf(this.combatants.get(id))))) await rollSide(this, side);
    return this;
  }

  _sortCombatants(a, b) {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || a.name.localeCompare(b.name);
  }

  async nextRound() {
    const mode = game.settings.get("dolmenwood", "rerollInitiative");
    const cleared = { "flags.dolmenwood.-=declaration": null, ...(mode !== "keep" && { initiative: null }) };
    await this.updateEmbeddedDocuments(
      "Combatant",
      this.combatants.map(({ id }) => ({ _id: id, ...cleared })),
    );
    await super.nextRound();
    return mode === "reroll" ? this.rollGroupInitiative() : this;
  }
}

class DolmenCombatTracker extends foundry.applications.sidebar.tabs.CombatTracker {
  /** The rows go by side and show no number. Each side has a die, and each owned row a declaration. */
  async _renderHTML(context, options) {
    const parts = await super._renderHTML(context, options);
    for (const [side, members] of parts.tracker ? sidesOf(context.combat) : []) {
      const rows = members.flatMap(({ id }) => parts.tracker.querySelector(`[data-combatant-id="${id}"]`) ?? []);
      const header = document.createElement("li");
      if (game.user.isGM || (!hasRolled(members) && members.some(({ isOwner }) => isOwner))) {
        header.append(button("", hasRolled(members) ? "clearGroupInitiative" : "rollPlayerInitiative", "Side", "⚄"));
      }
      header.dataset.side = side;
      parts.tracker.append(header, ...rows);
      for (const row of rows) {
        row.querySelector(".token-initiative").remove();
        const { isOwner } = context.combat.combatants.get(row.dataset.combatantId);
        if (isOwner) row.querySelector(".combatant-controls").append(button("", "declareMagic", "Magic", "✦"));
      }
    }
    return parts;
  }

  async _onRender() {
    const sides = [...sidesOf(this.viewed).values()];
    for (const action of TURN_BUTTONS) {
      const control = this.element.querySelector(`.combat-control[data-action=${action}]`);
      if (control) control.disabled = !sides.length || !sides.every(hasRolled);
    }
  }

  async _onClickAction(event, target) {
    const side = Number(target.closest("[data-side]")?.dataset.side);
    const combatant = this.viewed?.combatants.get(target.closest("[data-combatant-id]")?.dataset.combatantId);
    switch (target.dataset.action) {
      case "rollPlayerInitiative":
        return rollSide(this.viewed, side);
      case "clearGroupInitiative": {
        const updates = sidesOf(this.viewed)
          .get(side)
          .map(({ id }) => ({ _id: id, initiative: null }));
        return this.viewed.updateEmbeddedDocuments("Combatant", updates);
      }
      case "declareMagic":
        if (combatant.getFlag("dolmenwood", "declaration")) return combatant.unsetFlag("dolmenwood", "declaration");
        return combatant.setFlag("dolmenwood", "declaration", "magic");
      default:
        return super._onClickAction(event, target);
    }
  }
}

Hooks.once("init", () => {
  game.settings.register("dolmenwood", "rerollInitiative", { scope: "world", type: String, default: "reset" });
  CONFIG.Combat.documentClass = DolmenCombat;
  CONFIG.ui.combat = DolmenCombatTracker;
});
