"""Says which of the chosen variants do not suit each other, and why."""

from collections.abc import Iterator
from functools import lru_cache

from roundcaller.model.modifiers import alternatives
from roundcaller.model.ruleset import Ruleset


@lru_cache(maxsize=128)
def warnings(rules: Ruleset) -> list[str]:
    return [*_of_the_packs(rules), *_of_the_procedure(rules)]


def _of_the_packs(rules: Ruleset) -> Iterator[str]:
    die = rules.die.dice
    for name, spec in rules.book.variants.items():
        if rules.variants[name] is True and spec.written_for not in (None, die):
            yield f"{spec.label} suits {spec.written_for}, and is not rescaled for {die or 'no die'}."
        if rules.variants[name] != spec.default and spec.needs_rolls and rules["resolution"] == "sheet":
            yield f"{spec.label} needs Roundcaller to roll, and at this table the game's own sheets do."
    if rules["resolution"] == "action-table":
        for one in rules.modifiers_by_roll.get("damage", ()):
            if one.doings:
                yield f"{one.spec.label} changes the damage dice, and the Action Table has none."


def _of_the_procedure(rules: Ruleset) -> Iterator[str]:
    procedure, steps = rules.procedure, rules.book.shipped("variants", "steps")
    if rules["own-dice"] and not rules.die.number:
        yield f"{rules.label('own-dice')}: this initiative has no one die for a player to roll."
    if rules["steps"] and not any(steps in all_of for step in procedure.steps for all_of in alternatives(step.when)):
        yield f"{rules.label(steps)}: this initiative has no steps that can be switched off."
    if procedure.order == "drawn":
        if rules.modifiers_by_roll.get("initiative"):
            yield "Turns are drawn from a bag, so modifiers to initiative change nothing."
        if rules["ties"] != "simultaneous":
            yield f"{rules.label('ties')}: turns are drawn from a bag, and never tie."
        return
    on_one_count = rules["shared-die"] == "same-count" and rules.die.number and not procedure.best_of_group
    dropped = [one for one in rules.modifiers_by_roll.get("initiative", ()) if not one.spec.personal]
    if dropped and on_one_count and procedure.dice_for in ("side", "all"):
        yield f"{rules.label('shared-die')}: a side acts on one count, so modifiers to initiative are lost."
    if rules["ties"] == "quicker" and not procedure.quicker:
        yield f"{rules.label('ties')}: this initiative names no score that breaks one, so they stay simultaneous."
    for name, spec in rules.book.variants.items():
        if procedure.once and spec.asks_everyone and rules.variants[name] is True:
            yield f"{spec.label} counts in the first round alone, since this initiative is rolled once."
