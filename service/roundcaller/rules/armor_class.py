"""Attacks against armor class: the total names the best AC that it hits."""

from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Facts
from roundcaller.core.records import Combatant, Roll

ATTACKER_NEEDS = ("thac0",)
TARGET_NEEDS = ("ac",)


def measured(fight: Encounter, roll: Roll, who: Combatant) -> Roll:
    return {**roll, "ac_hit": fight.need(who, "thac0") - roll["total"]}


def outcome(fight: Encounter, roll: Roll, target: Facts, situation: Facts) -> tuple[str, str]:
    """The outcome, and the reason for it if the total alone did not decide."""
    by_total = "hit" if roll["ac_hit"] <= target["ac"] else "miss"
    natural = fight.rules.book.look_up("natural_attack", roll["faces"][0]) or by_total
    return natural, "" if natural == by_total else f"a natural {roll['faces'][0]}"


def beats(intercept: Roll, attack: Roll) -> bool:
    return intercept["ac_hit"] < attack["ac_hit"]


def reach(fight: Encounter, roll: Roll) -> str:
    return f"reaches AC {shown_ac(fight, roll['ac_hit'])}"


def shown_ac(fight: Encounter, descending: int) -> int:
    """As the table's game system counts it."""
    return descending if fight.setting.ac_sum is None else fight.setting.ac_sum - descending
