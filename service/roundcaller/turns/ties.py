"""Sorts the initiative entries by their totals, and parts equal ones by the table's tie rule."""

from collections.abc import Iterable, Sequence

from roundcaller.model.base import replace
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import D6
from roundcaller.model.round import InitiativeEntry
from roundcaller.turns.initiative import roll_once

# Those who have the same total on the same die act together, and no tie rule parts them.
Together = list[InitiativeEntry]


def together_key(entry: InitiativeEntry) -> str:
    return f"{entry.total} {entry.die}"


def ranked(ctx: CommandContext, entries: Iterable[InitiativeEntry]) -> tuple[InitiativeEntry, ...]:
    """Returns the entries, the first to act first, each with its turn and rank."""
    by_total: dict[int, dict[str, Together]] = {}
    for entry in entries:
        by_total.setdefault(entry.total, {}).setdefault(entry.die, []).append(entry)
    order: list[InitiativeEntry] = []
    turn = rank = 0
    for total in sorted(by_total, reverse=not ctx.fight.rules.low_first):
        for simultaneous in _parted(ctx, list(by_total[total].values())):
            for together in simultaneous:
                order += [replace(entry, turn=turn, rank=rank) for entry in together]
                turn += 1
            rank += 1
    return tuple(order)


def _parted(ctx: CommandContext, tied: list[Together]) -> list[list[Together]]:
    """Returns the tied in order. Those in one inner list stay simultaneous."""
    if len(tied) == 1:
        return [tied]

    def has_party(together: Together) -> bool:
        return "party" in [ctx.fight.roster[entry.id].side for entry in together]

    tied.sort(key=has_party, reverse=True)
    match ctx.fight.rules["ties"]:
        case "players-first":
            return _best_first(tied, [has_party(together) for together in tied])
        case "quicker":
            known = [[entry.quickness for entry in together if entry.quickness is not None] for together in tied]
            # A turn of unknown quickness is simultaneous with each of the others, and so they all are.
            return _best_first(tied, [max(scores) for scores in known]) if all(known) else [tied]
        case "reroll":
            return _roll_off(ctx, [[replace(entry, roll_off=()) for entry in together] for together in tied], 0)
        case _:
            return [tied]


def _best_first(tied: list[Together], scores: Sequence[int]) -> list[list[Together]]:
    best = sorted(set(scores), reverse=True)
    return [[one for one, score in zip(tied, scores, strict=True) if score == wanted] for wanted in best]


def _roll_off(ctx: CommandContext, tied: list[Together], attempt: int) -> list[list[Together]]:
    if len(tied) == 1:
        return [tied]
    keys = [f"roll-off {attempt} {together_key(together[0])}" for together in tied]
    faces = [face for (face,) in roll_once(ctx, D6, keys).values()]
    rolled = [
        [replace(entry, roll_off=(*entry.roll_off, face)) for entry in together]
        for together, face in zip(tied, faces, strict=True)
    ]
    scores = [-face for face in faces] if ctx.fight.rules.low_first else faces
    return [part for still_tied in _best_first(rolled, scores) for part in _roll_off(ctx, still_tied, attempt + 1)]
