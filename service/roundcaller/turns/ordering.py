"""The base class of a way to order the turns of a round."""

from abc import ABC, abstractmethod

from roundcaller.model.context import CommandContext
from roundcaller.model.round import Turn


class Ordering(ABC):
    @abstractmethod
    def plan(self, ctx: CommandContext) -> list[Turn]:
        """Returns the round's turns, from the initiative entries in `ctx.fight.order`.

        It is called when the dice fall, and again whenever the entries change. The queue keeps track of who has
        finished, so a plan need only give the same turn the same id.
        """
