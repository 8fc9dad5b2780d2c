"""Works out the situations that the service knows of a combatant, for the packs to ask about."""

from roundcaller.hooks import reasons_against
from roundcaller.model.combatant import Combatant
from roundcaller.model.encounter import Encounter
from roundcaller.model.ruleset import Situation
from roundcaller.protocol.commands import ATTACK_TRAITS, SPELL_TRAITS

_MISSILES = ("missile", "thrown")


def place_of(fight: Encounter, who: Combatant) -> Situation:
    """Returns the round, and this combatant's side and role."""
    round_, side, role = fight.rules.place_names
    return (round_, fight.round.number), (side, who.side), (role, who.role)


def situation_of(fight: Encounter, who: Combatant) -> Situation:
    """Returns what every roll of this combatant's knows."""
    declared = fight.declared(who)
    known: Situation = (("action", declared.action), ("surprised", fight.state(who).surprised))
    if declared.has("cast"):
        known += (("mode", declared.mode or "other"),)
    # These are left out if no modifier asks about them, so that more rolls are alike.
    return known + place_of(fight, who) if fight.rules.asks_for_places else known


def situation_in_steps(fight: Encounter, who: Combatant) -> Situation:
    """Returns what a procedure knows when it asks who takes part in a step or a test."""
    kinds = [fight.facts(who)["weapon"], *[weapon.facts.get("weapon") for weapon in who.sheet_data.weapons]]
    values = {
        "casting": fight.declared(who).has("cast"),
        "can_cast": not any(reasons_against(fight, who, *SPELL_TRAITS)),
        "can_attack": not any(reasons_against(fight, who, *ATTACK_TRAITS)),
        "has_attacked": fight.state(who).attacks > 0,
        "has_missile": any(kind in _MISSILES for kind in kinds),
    }
    own = tuple([(fight.rules.book.shipped("situations", name), value) for name, value in values.items()])
    return situation_of(fight, who) + place_of(fight, who) + own
