"""Whoever is taken off the roster and put back does not get a second turn in that round."""

from collections.abc import Mapping, Sequence

from roundcaller.hooks import Rule
from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter


class Returns(RuleState, frozen=True):
    key = "returns"
    # These are characters, since Foundry gives a combatant a new id each time that it joins.
    left_after_turn: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()


class Returning(Rule):
    states = (Returns,)

    def before_leaving(self, fight: Encounter, leaving: Sequence[Combatant]) -> None:
        done = [who.character_id for who in leaving if fight.is_living(who) and fight.has_had_turn(who)]
        if done and fight.round.phase == "act":
            known = fight.round_state(Returns)
            fight.set_round_state(replace(known, left_after_turn=(*known.left_after_turn, *done)))

    def after_roster(self, ctx: CommandContext, before: Mapping[str, Combatant]) -> None:
        fight, known = ctx.fight, ctx.fight.round_state(Returns)
        for who in fight.roster.values() if known.left_after_turn else ():
            if who.id not in before and who.character_id in known.left_after_turn:
                known = replace(known, returned=(*known.returned, who.id))
                fight.set_round_state(known)
                fight.set_state(who, replace(fight.state(who), acted=True))
                ctx.log("{who} has already had a turn in this round.", who=who)

    def sitting_out(self, fight: Encounter) -> list[str]:
        return [one for one in fight.round_state(Returns).returned if one in fight.roster]
