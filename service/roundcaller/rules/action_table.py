"""Attacks on the Action Table: the total names a row."""

from roundcaller.core.checks import action_table_row
from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Facts
from roundcaller.core.records import Combatant, Roll

ATTACKER_NEEDS = ()
TARGET_NEEDS = ()


def measured(fight: Encounter, roll: Roll, who: Combatant) -> Roll:
    return roll


def outcome(fight: Encounter, roll: Roll, target: Facts, situation: Facts) -> tuple[str, str]:
    """The outcome, and the reason for it if the total alone did not decide."""
    row = action_table_row(fight, roll["total"])
    if row == "partial" and ("location" in situation or situation.get("disarming")):
        return "failure", "partial, so a called shot fails"
    return row, ""


def beats(intercept: Roll, attack: Roll) -> bool:
    return intercept["total"] > attack["total"]


def reach(fight: Encounter, roll: Roll) -> str:
    return f"totals {roll['total']}"
