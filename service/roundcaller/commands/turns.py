"""The commands that move play on from round to round and from turn to turn."""

from roundcaller.commands.cast import CAST
from roundcaller.hooks import is_allowed
from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.protocol.commands import UNTIL_ENDED, Command, NoArgs
from roundcaller.turns import queue, rounds

NOBODY_LEFT = Reason("Nobody is left to roll for.", overridable=False)


def start(ctx: CommandContext, args: NoArgs) -> None:
    """Opens round 1."""
    rounds.open_round(ctx, 1)


def hold(ctx: CommandContext, args: NoArgs) -> None:
    """Keeps the next dice back until `roll`."""
    ctx.fight.round = replace(ctx.fight.round, held=True)
    ctx.log("The next dice wait for the referee.", quiet=True)


def roll(ctx: CommandContext, args: NoArgs) -> None:
    """Rolls initiative now. By default the last awaited declaration does this."""
    rounds.roll(ctx)


def unless_anyone_lives(fight: Encounter, referee: bool) -> Reason | None:
    return None if fight.living() else NOBODY_LEFT


def next_turn(ctx: CommandContext, args: NoArgs) -> None:
    """Ends the active turn, and after the last turn the round."""
    fight = ctx.fight
    acting = [fight.roster[one] for one in fight.round.active]
    ctx.log_private("The turn of {who} ends.", who=acting)
    for who in acting:
        if fight.is_casting(who) and not fight.declared(who).rounds_to_come:
            ctx.log("{who} gives up the declared spell.", who=who, quiet=True)
    queue.end_turn(fight)


def uncast_spells(fight: Encounter, acting: list[Combatant]) -> str | None:
    casters = [who.name for who in acting if fight.is_casting(who) and is_allowed(fight, CAST, who)]
    return f"{', '.join(casters)} declared a spell and has not cast it. Give it up?" if casters else None


def next_round(ctx: CommandContext, args: NoArgs) -> None:
    """Ends the round early."""
    rounds.end_round(ctx, ctx.fight.round.number + 1)


START = Command("start", "Begin", start, ("setup",), referee=True)
HOLD = Command("hold", "Hold dice", hold, UNTIL_ENDED, referee=True)
ROLL = Command("roll", "Roll Now", roll, ("declare",), referee=True, gate=unless_anyone_lives)
NEXT = Command("next", "Done", next_turn, ("act",), on_turn=True, waits=True, confirm=uncast_spells)
NEXT_ROUND = Command("next_round", "Next round", next_round, ("declare", "act"), referee=True, waits=True)
