"""Where slow weapons have a step of their own, one strikes only when all the other steps are over."""

from roundcaller.model.attack import Attack
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.resolve.weapons import SLOW, has_slow_step
from roundcaller.turns import queue

TOO_SOON = Reason("That attack is slow, so {who} strikes last, once all the other steps are over.")


def is_too_soon(fight: Encounter, attack: Attack) -> Reason | None:
    turn = fight.turn
    if not has_slow_step(fight) or not turn or turn.step == SLOW:
        return None
    facts = fight.facts(attack.attacker) | attack.situation
    if not facts[fight.rules.book.shipped("facts", SLOW)]:
        return None
    out = queue.passed_over(fight)
    sooner = [other for other in fight.turns if other.step != SLOW and not other.inserted]
    return TOO_SOON if any(set(other.combatants).difference(other.finished, out) for other in sooner) else None
