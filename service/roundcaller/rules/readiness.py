"""Weapons remember whether they are in hand."""

from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Facts
from roundcaller.core.records import Combatant, Declaration

_IN_HAND = ("weapon", "ready")


def declared_weapon(held: Facts, weapon: str | None, ready: bool | None) -> Facts:
    """What a declaration changes: a different weapon is not ready, unless it says so. The unarmed never draw."""
    changed: Facts = {} if weapon in (None, held["weapon"]) else {"weapon": weapon, "ready": weapon == "unarmed"}
    return changed if ready is None else changed | {"ready": ready}


def after_round(fight: Encounter, who: Combatant, action: str) -> Facts:
    """A melee weapon that was used stays in hand, and a missile is gone. An aimed one is ready."""
    facts = fight.facts(who)
    ready = facts["ready"] or action == "aim"
    if action in ("attack", "disarm"):
        ready = fight.rules.book.look_up("stays_ready", facts["weapon"]) is not False
    return {"weapon": facts["weapon"], "ready": ready}


def intent_only(declared: Declaration) -> Declaration:
    """Repeating a choice repeats the intent, not the drawing of the weapon."""
    if "facts" not in declared:
        return declared
    return {**declared, "facts": {name: value for name, value in declared["facts"].items() if name not in _IN_HAND}}
