"""Who is asked to declare, and which declarations carry over into the next round."""

from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant, Declaration
from roundcaller.model.encounter import Encounter

# Repeating a choice repeats the intent, and not the drawing of the weapon.
_NOT_REPEATED = ("weapon", "ready")


def yet_to_declare(fight: Encounter) -> list[Combatant]:
    rules = fight.rules
    if fight.round.phase != "declare" or not (rules.asks_everyone or rules["declare-spells"]):
        return []
    asked = fight.living() if rules.asks_everyone else filter(fight.is_living, fight.having("caster"))
    return [who for who in asked if not fight.state(who).declaration]


def carried_over(fight: Encounter, who: Combatant) -> Declaration | None:
    """Returns what answers for next round too: a long spell that is still being cast, or a standing declaration."""
    declared = fight.declared(who)
    if declared.rounds_to_come and fight.is_casting(who):
        declared = replace(declared, rounds=declared.rounds_to_come)
    elif not declared.standing or (declared.action == "aim" and not _has_living_target(fight, declared)):
        return None
    if declared.facts is None:
        return declared
    return replace(declared, facts={name: value for name, value in declared.facts.items() if name not in _NOT_REPEATED})


def _has_living_target(fight: Encounter, declared: Declaration) -> bool:
    target = fight.roster.get(declared.target or "")
    return target is not None and fight.is_living(target)
