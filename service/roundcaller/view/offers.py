"""Works out the commands that are open to each user now."""

from functools import lru_cache
from typing import NamedTuple

from roundcaller.checks import Checked
from roundcaller.hooks import Rule, checks_for, pause_reason
from roundcaller.model.combatant import Combatant
from roundcaller.model.encounter import Encounter
from roundcaller.model.round import Phase
from roundcaller.model.ruleset import Ruleset
from roundcaller.protocol.commands import Check, Command
from roundcaller.protocol.views import Offer
from roundcaller.registry import COMMANDS


class _OpenCommand(NamedTuple):
    command: Command
    expect: int
    # These are the combatants that it is open to, in the roster's order.
    combatants: dict[str, Combatant]
    for_players: bool


@lru_cache(maxsize=256)
def _possible(hooks: tuple[Rule, ...], rules: Ruleset, phase: Phase) -> list[tuple[Command, tuple[Check, ...]]]:
    offered = [command for command in COMMANDS.values() if command.offered and not command.query]
    if rules["resolution"] == "sheet":
        offered = [command for command in offered if not command.judged]
    offered = [command for command in offered if not command.variant or rules[command.variant]]
    return [(command, checks_for(hooks, command)) for command in offered if phase in command.phases]


class Offers:
    """Asks each command's gate and checks once, however many users there are."""

    def __init__(self, fight: Encounter) -> None:
        self.fight = fight
        self.open: list[_OpenCommand] = []
        self.checked = Checked(fight)
        paused = pause_reason(fight)
        for command, checks in _possible(fight.hooks, fight.rules, fight.round.phase):
            # No gate stops the referee and lets a player by.
            if (command.waits and paused) or (command.gate and command.gate(fight, True)):
                continue
            combatants = self._allowed(command, checks) if command.subject else {}
            if combatants or not command.subject:
                for_players = not command.referee and not (command.gate and command.gate(fight, False))
                self.open.append(_OpenCommand(command, command.expected(fight), combatants, for_players))

    def _allowed(self, command: Command, checks: tuple[Check, ...]) -> dict[str, Combatant]:
        pool = self.fight.roster if command.for_markers else self.checked.fighters
        if command.among:
            among = {who.id for who in command.among.combatants(self.fight)}
            pool = {one: who for one, who in pool.items() if one in among} if among else {}
        return pool and self.checked.passing(checks, pool)

    def to_referee(self) -> list[Offer]:
        acting = self.fight.acting()
        return [
            Offer(
                command.name, expect, list(combatants) or None, command.confirm and command.confirm(self.fight, acting)
            )
            for command, expect, combatants, _ in self.open
        ]

    def to_player(self, theirs: list[str]) -> list[Offer]:
        now = self.fight.round
        acting = tuple([one for one in theirs if one in now.active])
        offers = []
        for command, expect, combatants, for_players in self.open:
            able = acting if command.on_turn and now.phase == "act" else theirs
            if not (for_players and able):
                continue
            allowed = [one for one in able if one in combatants]
            if allowed or not command.subject:
                confirm = command.confirm and command.confirm(self.fight, [self.fight.roster[one] for one in acting])
                offers.append(Offer(command.name, expect, allowed or None, confirm))
        return offers
