"""The queue of a round's turns: planning it, finishing turns, and finding the one in play."""

from collections.abc import Callable, Collection, Iterable

from roundcaller.model.base import replace
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.round import InitiativeEntry, Turn
from roundcaller.turns.by_count import ByCount
from roundcaller.turns.ties import ranked

ORDERING = ByCount()


def set_order(ctx: CommandContext, entries: Iterable[InitiativeEntry]) -> None:
    """Sorts the entries, and plans the turns anew. Whoever had finished stays finished."""
    fight = ctx.fight
    finished = {(one, turn.step) for turn in fight.turns for one in turn.finished}
    fight.order = ranked(ctx, entries)
    turns = ORDERING.plan(ctx)
    if finished:
        turns = [
            _with_finished(turn, [one for one in turn.combatants if (one, turn.step) in finished]) for turn in turns
        ]
    fight.turns = tuple(turns)


def finish(fight: Encounter, combatants: Collection[str], which: Callable[[Turn], bool]) -> None:
    """Marks these combatants as finished in each turn that `which` picks."""
    fight.turns = tuple([_with_finished(turn, combatants) if which(turn) else turn for turn in fight.turns])


def _with_finished(turn: Turn, combatants: Collection[str]) -> Turn:
    finished = {*turn.finished, *combatants}
    return replace(turn, finished=tuple([one for one in turn.combatants if one in finished]))


def end_turn(fight: Encounter) -> None:
    """Finishes the turn in play. `move_to_open_turn` then finds the next."""
    finish(fight, fight.round.active, lambda turn: turn.id == fight.round.turn)
    fight.round = replace(fight.round, revived_by_undo=())


def move_to_open_turn(fight: Encounter) -> bool:
    """Keeps the turn in play while anyone is left in it, and otherwise takes the first that has anyone left.

    Returns False if there is none, and the round is over.
    """
    now = fight.round
    down = set(now.fallen).difference(now.owed_last_turn)
    in_play = fight.turn
    for turn in (in_play, *fight.turns) if in_play else fight.turns:
        skipped = down.union(turn.finished)
        if active := tuple([one for one in turn.combatants if one not in skipped]):
            if (turn.id, active) != (now.turn, now.active):
                owed = tuple(one for one in now.owed_last_turn if one not in fight.finished)
                fight.round = replace(now, turn=turn.id, active=active, owed_last_turn=owed)
            return True
    return False
