"""The usual ordering, in which turns follow the initiative totals."""

from itertools import groupby
from operator import attrgetter

from roundcaller.model.context import CommandContext
from roundcaller.model.round import Turn
from roundcaller.turns.ordering import Ordering
from roundcaller.turns.ties import together_key


class ByCount(Ordering):
    def plan(self, ctx: CommandContext) -> list[Turn]:
        turns = []
        for _, together in groupby(ctx.fight.order, attrgetter("turn")):
            first, *_ = entries = list(together)
            turns.append(Turn(together_key(first), tuple([entry.id for entry in entries]), first.rank, first.total))
        return turns
