"""The base class of the orderings that pick each turn as play goes."""

from abc import abstractmethod
from collections.abc import Iterable

from roundcaller.hooks import sitting_out
from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.round import Turn
from roundcaller.turns.ordering import Ordering, comes_first, teams


class Picked(Ordering):
    @abstractmethod
    def pick(self, ctx: CommandContext) -> Turn | None:
        """Returns the next turn of anyone but a marker, or None if the round has no more."""

    def plan(self, fight: Encounter) -> None:
        return None

    def next_turn(self, ctx: CommandContext) -> Turn | None:
        fight, had = ctx.fight, had_a_turn(ctx.fight)
        down = fight.round.fallen
        markers = [one for one in fight.order if fight.roster[one.id].count is not None and one.id not in (*had, *down)]
        opening = [marker for marker in markers if comes_first(fight, marker, fight.order)]
        if not opening and (turn := self.pick(ctx)):
            return turn
        marker = next(iter(opening or markers), None)
        return replace(new_turn(fight, [fight.roster[marker.id]]), count=marker.total) if marker else None

    def take_up(self, ctx: CommandContext, active: Combatant) -> None:
        """Whoever stood above this combatant in Foundry's tracker has had a turn."""
        fight = ctx.fight
        fight.turns, fight.round = (), replace(fight.round, drawn=())
        for team in self.groups(fight, [[fight.roster[entry.id] for entry in team] for team in teams(fight)]):
            turn = new_turn(fight, team)
            if active in team:
                fight.turns, fight.round = (*fight.turns, turn), replace(fight.round, turn=turn.id)
                return
            fight.turns = (*fight.turns, replace(turn, finished=turn.combatants))

    def groups(self, fight: Encounter, together: list[list[Combatant]]) -> list[list[Combatant]]:
        """Returns who takes a turn together, given those who share a die and a total."""
        return together

    def able(self, fight: Encounter) -> list[list[Combatant]]:
        """Returns all who could take a turn, in the order of their totals."""
        out = sitting_out(fight).union(fight.round.fallen)
        members = ([fight.roster[entry.id] for entry in team if entry.id not in out] for team in teams(fight))
        return self.groups(fight, [team for team in members if team and team[0].count is None])

    def yet_to_act(self, fight: Encounter) -> list[list[Combatant]]:
        had = had_a_turn(fight)
        return [left for team in self.able(fight) if (left := [who for who in team if who.id not in had])]


def had_a_turn(fight: Encounter) -> set[str]:
    """Returns those who have been given a turn this round, whether or not they are done with it."""
    return {one for turn in fight.turns for one in turn.combatants}.union(fight.round.delayed)


def new_turn(fight: Encounter, combatants: Iterable[Combatant], *, any_one: bool = False) -> Turn:
    place = len(fight.turns)
    return Turn(f"turn {place}", tuple(who.id for who in combatants), place, any_one=any_one)


def visible(groups: Iterable[list[Combatant]]) -> list[list[Combatant]]:
    return [seen for group in groups if (seen := [who for who in group if not who.hidden])]
