"""Rolls other than initiative: the faces, the labelled modifiers and the total."""

from roundcaller.core.dice import D20, Formula, formula
from roundcaller.core.encounter import NO_FACTS, Encounter
from roundcaller.core.facts import Facts
from roundcaller.core.modifiers import Applied, applied, for_low_roll, total
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant, Roll


def price(
    fight: Encounter, kind: str, who: Combatant, situation: Facts, target: Combatant | None = None
) -> list[Applied]:
    """The modifiers of a roll, where plus helps. The situation's `modifier` is the one typed for this roll alone."""
    declared = fight.declared(who)
    scope = {**fight.rules.book.usual, **fight.facts(who), **situation}
    scope["action"], scope["surprised"] = declared["action"], fight.status_of(who).surprised
    if declared["action"] == "cast":
        scope["mode"] = declared.get("mode", "other")
    priced = fight.rules.price(kind, scope, fight.facts(target) if target else NO_FACTS)
    return priced + applied("situational", "Situational", situation.get("modifier", 0))


def throw(move: Move, kind: str, who: Combatant, dice: Formula, modifiers: list[Applied]) -> Roll:
    given = move.dice.given(kind, dice)
    faces = move.dice.roll(dice, given)
    roll: Roll = {
        "kind": kind,
        "combatant": who.id,
        "dice": dice.dice,
        "faces": faces,
        "modifiers": modifiers,
        "total": total(faces, modifiers),
    }
    if given:
        roll["entered"] = True
    return roll


def repriced(roll: Roll, modifiers: list[Applied]) -> Roll:
    return {**roll, "modifiers": modifiers, "total": total(roll["faces"], modifiers)}


def against_score(move: Move, test: str, who: Combatant, situation: Facts, score: int | None, kind: str = "") -> Roll:
    """One of the pack's tests: at or under the score, or at or over it."""
    spec = move.fight.rules.book.tests[test]
    kind = kind or spec["roll"]
    if score is None:
        score = move.fight.need(who, spec["fact"])
    dice = formula(spec["dice"])
    modifiers = price(move.fight, kind, who, {**situation, "test": test})
    low = spec["good"] == "low"
    modifiers = applied("dice", str(dice), dice.bonus) + (for_low_roll(modifiers) if low else modifiers)
    roll = throw(move, kind, who, dice, modifiers)
    roll["outcome"] = "success" if (roll["total"] <= score if low else roll["total"] >= score) else "failure"
    return roll


def tell_against_score(move: Move, text: str, who: Combatant, roll: Roll, test: str, score: int | None) -> None:
    """Adds the number that was needed, which is one of the roller's facts."""
    spec = move.fight.rules.book.tests[test]
    score = move.fight.need(who, spec["fact"]) if score is None else score
    explained = f"{text} Needed {score} or {'less' if spec['good'] == 'low' else 'more'}."
    move.tell(explained, who, public=explained if who.owners else text, roll=roll)


def on_action_table(move: Move, kind: str, who: Combatant, modifiers: list[Applied]) -> Roll:
    roll = throw(move, kind, who, D20, modifiers)
    roll["outcome"] = action_table_row(move.fight, roll["total"])
    return roll


def action_table_row(fight: Encounter, total: int) -> str:
    return str(fight.rules.book.look_up("action_table", total) or "failure")


OUTCOMES = {
    "hit": "a hit",
    "miss": "a miss",
    "success": "a success",
    "mishap": "a mishap",
    "failure": "a failure",
    "partial": "a partial success",
    "full": "a full success",
    "critical": "a critical success",
}
