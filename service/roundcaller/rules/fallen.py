"""Whoever has fallen or retreated does nothing more, except in a turn that is still owed to them."""

from collections.abc import Iterator

from roundcaller.checks import reads_one_combatant
from roundcaller.hooks import Choice, Question, Rule
from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.protocol.commands import NEEDS_PRESENCE, Among, Command, NoArgs
from roundcaller.turns import queue

OUT = Reason("{who} is out of the fight.")
MISSES_NOTHING = Reason("{who} is not missing a turn for having been down.", overridable=False)


@reads_one_combatant
def is_out(fight: Encounter, who: Combatant) -> Reason | None:
    return None if fight.can_act(who) else OUT


def up_again(fight: Encounter) -> list[Combatant]:
    """Returns those who are missing this round's turn for having been down, and are no longer defeated."""
    missing = [one for one in fight.round.fallen if one in fight.roster and one not in fight.round.owed_last_turn]
    return [who for one in missing if fight.is_living(who := fight.roster[one]) and one not in fight.finished]


def restore_turn(ctx: CommandContext, args: NoArgs) -> None:
    """Gives this round's turn back to someone who was marked as defeated, and no longer is."""
    fight, who = ctx.fight, ctx.actor
    fight.round = replace(fight.round, fallen=tuple(one for one in fight.round.fallen if one != who.id))
    if fight.rules.procedure.steps:
        # The steps that have gone by are not played again.
        queue.finish(fight, [who.id], queue.gone_by(fight).__contains__)
        if not queue.has_turn_left(fight, who.id) and who.id not in fight.round.delayed:
            queue.insert_next(fight, (who.id,))
    ctx.log("{who} is back in this round.", who=who)


RESTORE_TURN = Command(
    "restore_turn",
    "Give the turn back",
    restore_turn,
    ("act",),
    subject="combatant",
    referee=True,
    among=Among(up_again, MISSES_NOTHING),
)


class Fallen(Rule):
    commands = (RESTORE_TURN,)
    refusals = {NEEDS_PRESENCE: [is_out]}

    def questions(self, fight: Encounter) -> Iterator[Question]:
        for who in up_again(fight):
            choice = Choice(RESTORE_TURN.label, RESTORE_TURN, [who])
            yield Question(f"up {who.id}", "{who} was down this round, and misses the turn.", [choice], {"who": who})
