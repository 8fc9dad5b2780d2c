"""Where slow weapons have a step of their own, one strikes only when all the other steps are over."""

from roundcaller.model.attack import Attack
from roundcaller.model.combatant import Combatant
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.model.round import Turn
from roundcaller.resolve.weapons import SLOW, has_slow_step
from roundcaller.turns import queue
from roundcaller.turns.ties import together_key

TOO_SOON = Reason("That attack is slow, so {who} strikes last, once all the other steps are over.")
MUST_DELAY = Reason("That attack is slow, so {who} must press Delay, and strike once the other steps are over.")


def _steps_to_wait_for(fight: Encounter, who: Combatant) -> list[Turn]:
    """Returns every step but the slow ones of this combatant's own side and of slower sides."""
    planned, entry = [turn for turn in fight.turns if not turn.inserted], fight.initiative.get(who.id)
    team = together_key(entry) if entry else None
    own = max((turn.rank for turn in planned if turn.team == team), default=0)
    return [turn for turn in planned if turn.step != SLOW or (turn.rank <= own and turn.team != team)]


def slow_attacks_may_wait(fight: Encounter) -> bool:
    """Whether the round has a step for slow weapons, and some other turn is in play."""
    turn = fight.turn
    return has_slow_step(fight) and turn is not None and turn.step != SLOW


def is_too_soon(fight: Encounter, attack: Attack) -> Reason | None:
    if not slow_attacks_may_wait(fight):
        return None
    facts = fight.facts(attack.attacker) | attack.situation
    if not facts[fight.rules.book.shipped("facts", SLOW)]:
        return None
    out, who = queue.passed_over(fight), attack.attacker
    if all(set(sooner.combatants) <= out.union(sooner.finished) for sooner in _steps_to_wait_for(fight, who)):
        return None
    has_step = any(later.step == SLOW and who.id in later.combatants for later in fight.turns)
    return TOO_SOON if has_step else MUST_DELAY
