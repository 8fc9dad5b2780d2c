"""The ordering in which tokens are drawn from a bag, until one of them ends the round."""

from collections import Counter

from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import Formula
from roundcaller.model.encounter import Encounter
from roundcaller.model.round import Turn
from roundcaller.model.specs import BagSpec
from roundcaller.turns.memory import roll_once
from roundcaller.turns.picked import Picked, new_turn

END = "end of the round"
MAX_TOKENS_EACH = 100


class Drawn(Picked):
    def pick(self, ctx: CommandContext) -> Turn | None:
        fight, drawn = ctx.fight, ctx.fight.round.drawn
        if END in drawn:
            return None
        holders: dict[str, list[Combatant]] = {}
        for team in self.able(fight):
            for who in team:
                holders.setdefault(_token_of(who), []).append(who)
        bag = fight.rules.procedure.bag or BagSpec()
        tokens = Counter({token: sum(_tokens(fight, bag, who) for who in holders[token]) for token in sorted(holders)})
        left = [*(tokens - Counter(drawn)).elements(), *[END] * max(bag.end, 1)]
        # The draw is remembered like a die, so an undo draws the same token again.
        key, period = f"draw {len(drawn)}", str(fight.round.number)
        (face,) = roll_once(ctx, Formula(1, len(left)), [key], period=period, counted=False)[key]
        token = left[face - 1]
        fight.round = replace(fight.round, drawn=(*drawn, token))
        if token == END:
            ctx.log("The token that ends round {number} is drawn.", number=fight.round.number)
            return None
        for who in holders[token]:
            if fight.state(who).acted:
                fight.set_state(who, replace(fight.state(who), acted=False, attacks=0))
        return new_turn(fight, holders[token], any_one=len(holders[token]) > 1)

    def take_up(self, ctx: CommandContext, active: Combatant) -> None:
        """Nobody knows what else the table drew, so the bag lacks only this combatant's token."""
        fight, token = ctx.fight, _token_of(active)
        holders = [who for team in self.able(fight) for who in team if _token_of(who) == token] or [active]
        fight.turns = ()
        turn = new_turn(fight, holders, any_one=len(holders) > 1)
        fight.turns, fight.round = (turn,), replace(fight.round, turn=turn.id, drawn=(token,))


def _token_of(who: Combatant) -> str:
    """All the enemies of one side have tokens of one color."""
    return f"side:{who.side}" if who.role == "enemy" else f"own:{who.id}"


def _tokens(fight: Encounter, bag: BagSpec, who: Combatant) -> int:
    amount = {"character": bag.character, "follower": bag.follower, "enemy": bag.enemy}[who.role]
    number = amount if isinstance(amount, int) else int(fight.facts(who).get(amount, 1))
    return min(max(number, 0), MAX_TOKENS_EACH)
