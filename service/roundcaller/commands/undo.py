"""Undo puts play back as it was before a command. It leaves the roster, the chosen rules and the dice alone."""

from collections.abc import Iterator

from roundcaller.core.encounter import LASTING, NO_FACTS, Encounter, Step
from roundcaller.core.errors import Refusal
from roundcaller.core.move import Move
from roundcaller.core.records import Effect, Round

_REVERSED = {"damage": "damage", "spell-cast": "spell-restored", "spell-lost": "spell-restored", "disarmed": "rearmed"}


def against_undo(fight: Encounter, referee: bool) -> Iterator[Refusal]:
    if fight.history is None:
        yield Refusal("refused", "There is nothing to undo.")


def undo(move: Move) -> None:
    fight, present = move.fight, move.fight.round
    steps = _steps_back(fight, move.args.get("to", "command"))
    for step in steps:
        move.undone.append(step.seq)
        for effect in reversed(step.effects):
            move.effects.append(_reversed(move, effect))
        _give_back(fight, step)
        move.tell(f"Undone: {step.label}", public=step.shown is not None and f"Undone: {step.shown}")
    undone = {effect["id"] for step in steps for effect in step.effects}
    fight.unapplied = {key: effect for key, effect in fight.unapplied.items() if key not in undone}

    past = steps[-1]
    same_declarations = past.round.phase == "declare" and past.round.number == present.number
    unrolled = same_declarations and present.phase == "act"
    # The dice were rolled with the declarations as they stood then, the one that made them fall included.
    rolled_with = steps[-2].status if len(steps) > 1 else fight.status
    status = rolled_with if unrolled else past.status
    fight.rules, fight.round, fight.order = past.rules, past.round, past.order
    fight.status = {one: kept for one, kept in status.items() if one in fight.roster}
    if past.round.phase == "act":
        felled = [who.id for who in fight.roster.values() if who.defeated and who.id not in past.round.fallen]
        fight.update(reprieved=past.round.reprieved + felled)
    if unrolled or (same_declarations and present.locked):
        fight.update(locked=True, held=unrolled or present.held or past.round.held)


def _steps_back(fight: Encounter, to: str) -> list[Step]:
    """One command, or every command back to the previous turn or round."""

    def far_enough(past: Round) -> bool:
        if to == "round":
            return past.number != fight.round.number
        return to == "command" or (past.number, past.turn) != (fight.round.number, fight.round.turn)

    steps, step = [], fight.history
    while step:
        steps.append(step)
        if far_enough(step.round):
            break
        step = step.previous
    return steps


def _reversed(move: Move, effect: Effect) -> Effect:
    reverse: Effect = {**effect, "id": move.effect_id(), "kind": _REVERSED[effect["kind"]], "reverses": effect["id"]}
    reverse["text"] = f"Take back: {effect['text']}"
    if "amount" in effect:
        reverse["amount"] = -effect["amount"]
    return reverse


def _give_back(fight: Encounter, step: Step) -> None:
    """Other fights may have changed the character since, so only this command's own part is taken back."""
    for character, (before, after) in step.characters.items():
        now = fight.characters.get(character, NO_FACTS)
        restored = {name: before.get(name) for name in before | after if before.get(name) != after.get(name)}
        for name in restored.keys() & set(LASTING):
            restored[name] = min(0, now.get(name, 0) + before.get(name, 0) - after.get(name, 0))
        fight.remember(character, restored)
