"""Whoever has fallen or retreated does nothing more, except in a turn that is still owed to them."""

from roundcaller.hooks import Rule
from roundcaller.model.combatant import Combatant
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.protocol.commands import NEEDS_PRESENCE

OUT = Reason("{who} is out of the fight.")


def is_out(fight: Encounter, who: Combatant) -> Reason | None:
    return None if fight.can_act(who) else OUT


class Fallen(Rule):
    refusals = {NEEDS_PRESENCE: [is_out]}
