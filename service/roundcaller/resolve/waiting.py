"""An attack that has been put aside until somebody answers."""

from typing import Annotated

from roundcaller.model.base import Record
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.resolve.attack import AttackArgs

NONE_WAITS = Reason("No attack is waiting.", overridable=False)


class WaitingAttack(Record, frozen=True):
    seq: int
    attacker: str
    args: AttackArgs
    morale: bool
    dice: Annotated[dict[str, list[int]], "The faces that were entered with the attack."]


class Waiting(RuleState, frozen=True):
    key = "waiting-attack"
    attack: WaitingAttack | None = None


def waiting(fight: Encounter) -> WaitingAttack | None:
    return fight.round_state(Waiting).attack if fight.round.rules else None


def involved(fight: Encounter, attack: WaitingAttack) -> tuple[Combatant, Combatant]:
    return fight.roster[attack.attacker], fight.roster[attack.args.target]


def unless_one_waits(fight: Encounter, referee: bool) -> Reason | None:
    return None if waiting(fight) else NONE_WAITS


def waiting_seq(fight: Encounter) -> int:
    attack = waiting(fight)
    return attack.seq if attack else 0
