"""Whoever has fallen or retreated does nothing more, but for a turn that is still owed to them."""

from collections.abc import Iterator

from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal, ruling
from roundcaller.core.records import Combatant


def against_the_fallen(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if not fight.can_act(who):
        yield ruling(None, f"{who.name} is out of the fight.")
