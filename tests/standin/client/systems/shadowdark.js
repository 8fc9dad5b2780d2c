// Behaves as Shadowdark does: it keeps Foundry's classes, and under Clockwise Initiative it renumbers everyone.

let renumbering = false;

/** The winner goes first. The players follow by name, round the table, and the monsters share one seat. */
async function goClockwise(combat) {
  const players = combat.turns.filter(({ actor }) => actor?.type === "Player");
  const monsters = combat.turns.filter((each) => !players.includes(each));
  const seats = [...players.toSorted((a, b) => a.name.localeCompare(b.name)).map((each) => [each]), monsters];
  const best = Math.max(...combat.turns.map(({ initiative }) => initiative));
  const first = seats.findIndex((seat) => seat.some(({ initiative }) => initiative === best));
  const order = [...seats.slice(first), ...seats.slice(0, first)].flat();
  const acting = combat.combatant?.id;
  const updates = order.map(({ id }, place) => ({ _id: id, initiative: order.length - place }));
  await combat.updateEmbeddedDocuments("Combatant", updates);
  if (acting) await combat.update({ turn: combat.turns.findIndex(({ id }) => id === acting) });
  await ChatMessage.create({ content: `Play goes clockwise from ${order[0].name}.` });
}

Hooks.once("init", () => {
  const setting = { name: "Clockwise Initiative", scope: "world", config: true, type: Boolean, default: false };
  game.settings.register("shadowdark", "useClockwiseInitiative", { ...setting, requiresReload: true });
  CONFIG.Combat.initiative.formula = "1d20";
});

Hooks.on("updateCombatant", async ({ parent: combat }, changed) => {
  if (!game.user.isGM || renumbering || !game.settings.get("shadowdark", "useClockwiseInitiative")) return;
  if (!("initiative" in changed) || combat.turns.some(({ initiative }) => initiative === null)) return;
  renumbering = true;
  await goClockwise(combat);
  renumbering = false;
});
