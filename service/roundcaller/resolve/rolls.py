"""Makes a roll other than initiative, with its faces, its labelled modifiers and its total."""

from collections.abc import Mapping

from roundcaller.hooks import RollKind
from roundcaller.model.base import Value, replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import Formula
from roundcaller.model.encounter import Encounter
from roundcaller.model.modifiers import Modifiers, modifier, total
from roundcaller.model.outcomes import Outcome, Roll
from roundcaller.model.ruleset import pack_modifiers

ROLLS = (
    RollKind("attack", "Attack die", has_target=True),
    RollKind("damage", "Damage dice", has_target=True),
    RollKind("morale", "Morale dice"),
    RollKind("save", "Save die"),
    RollKind("cast", "Casting die"),
    RollKind("check", "Check die"),
)
OUTCOMES: dict[Outcome, str] = {
    "hit": "a hit",
    "miss": "a miss",
    "success": "a success",
    "mishap": "a mishap",
    "failure": "a failure",
    "partial": "a partial success",
    "full": "a full success",
    "critical": "a critical success",
}


def modifiers_for(
    fight: Encounter,
    kind: str,
    who: Combatant,
    situation: Mapping[str, Value] | None = None,
    target: Combatant | None = None,
) -> Modifiers:
    """Returns the modifiers of a roll, where plus helps. The situation's `modifier` is typed for this roll alone."""
    declared = fight.declared(who)
    known: tuple[tuple[str, Value], ...] = (("action", declared.action), ("surprised", fight.state(who).surprised))
    if declared.action == "cast":
        known += (("mode", declared.mode or "other"),)
    if situation:
        known = (*situation.items(), *known)
    found = pack_modifiers(fight.rules, kind, fight.profile(who), known, target and fight.profile(target))
    return found + modifier("situational", "Situational", int(situation.get("modifier", 0))) if situation else found


def make_roll(ctx: CommandContext, kind: str, who: Combatant, dice: Formula, modifiers: Modifiers) -> Roll:
    entered = ctx.dice.entered_for(kind, dice)
    faces = tuple(ctx.dice.roll(dice, entered))
    if not dice.is_sum:
        kept = max(faces) if dice.highest_only else sum(faces)
        multiplied = modifier("dice", f"Times {dice.times}", kept * (dice.times - 1))
        modifiers = modifier("dice", "Only the highest die", kept - sum(faces)) + multiplied + modifiers
    return Roll(kind, dice.dice, faces, modifiers, total(faces, modifiers), who.id, entered=bool(entered))


def with_modifiers(roll: Roll, modifiers: Modifiers) -> Roll:
    return replace(roll, modifiers=modifiers, total=total(roll.faces, modifiers))


def outcome_named(word: object) -> Outcome | None:
    """Reads an outcome from a table's cell."""
    return next((outcome for outcome in OUTCOMES if outcome == word), None)
