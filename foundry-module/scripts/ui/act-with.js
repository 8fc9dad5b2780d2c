/** Decides which combatant the referee's "Act with" list shows. */
export class ActWith {
  /** @type {{ id: string, moment: number, wasYetToAct: boolean } | undefined} */
  #choice;

  /**
   * Records the referee's own choice. It lasts until the turn changes, or until that combatant has acted in it.
   * @param {string} id
   * @param {RC.View} view
   */
  choose(id, { moment, yet_to_act = [] }) {
    this.#choice = { id, moment, wasYetToAct: yet_to_act.includes(id) };
  }

  /**
   * Returns the referee's choice while it lasts, and otherwise the next combatant to act in this turn, if any.
   * The hidden are passed over, because a careless click would act with them.
   * @param {RC.View} view
   * @returns {string | undefined}
   */
  current({ moment, combatants, active, yet_to_act = [] }) {
    const choice = this.#choice;
    const hasActed = choice?.wasYetToAct && !yet_to_act.includes(choice.id);
    if (choice?.moment !== moment || !(choice.id in combatants) || hasActed) this.#choice = undefined;
    return this.#choice?.id ?? [...yet_to_act, ...active].find((id) => !combatants[id].hidden);
  }
}
