"""From a blow that landed to the hit points lost. Each step is a modifier that holds the difference."""

from roundcaller.core.checks import price, repriced, throw
from roundcaller.core.dice import NO_DICE, Formula, formula
from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Facts
from roundcaller.core.modifiers import applied
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant, Roll


def dice(fight: Encounter, who: Combatant, situation: Facts) -> Formula:
    if fight.rules["resolution"] == "action-table":
        return NO_DICE
    return formula(situation.get("damage") or fight.facts(who)["damage"])


def _share(amount: int, percent: int) -> int:
    """Rounded up."""
    return -(-amount * percent // 100)


def deal(move: Move, who: Combatant, target: Combatant, situation: Facts, outcome: str, multiplier: int) -> Roll:
    fight, book = move.fight, move.fight.rules.book
    by_table = fight.rules["resolution"] == "action-table"
    weapon = dice(fight, who, situation)
    roll = throw(move, "damage", who, weapon, applied("damage", "Weapon", weapon.bonus))
    roll["target"] = target.id

    def make_it(new_total: int, rule: str, label: str, *, of_target: bool = False) -> None:
        nonlocal roll
        step = applied(rule, label, new_total - roll["total"])
        if step and of_target:
            step[0]["of_target"] = True
        roll = repriced(roll, roll["modifiers"] + step)

    if by_table:
        make_it((fight.facts(who) | situation)["damage_rating"], "damage-rating", "Damage rating")
    if (percent := book.look_up("subdual_percent", situation.get("subdue_with"))) is not None:
        make_it(_share(roll["total"], percent), "subdual", "Flat of the blade")
    roll = repriced(roll, roll["modifiers"] + price(fight, "damage", who, {**situation, "modifier": 0}, target))
    if by_table:
        make_it(
            _share(roll["total"], book.look_up("damage_percent", outcome)), "resolution", f"{outcome.title()} success"
        )
    least = book.look_up("least_damage", fight.rules["resolution"])
    make_it(max(roll["total"], least), "least-damage", f"At least {least}")
    make_it(roll["total"] * multiplier, "backstab", f"Backstab ×{multiplier}")
    if by_table:
        make_it(roll["total"] - fight.facts(target)["protection"], "protection", "Protection", of_target=True)
        make_it(max(roll["total"], least), "least-damage", f"At least {least}", of_target=True)
    return roll


def lands(fight: Encounter, outcome: str) -> bool:
    return outcome == "hit" or fight.rules.book.look_up("damage_percent", outcome) is not None
