"""Sorts the initiative entries by their totals, and parts equal ones by the table's tie rule."""

from collections.abc import Iterable, Sequence
from typing import Literal

from roundcaller.model import Combatant, CommandContext, Encounter, replace
from roundcaller.model.base import LARGEST
from roundcaller.model.dice import D6
from roundcaller.model.round import InitiativeEntry
from roundcaller.turns.remembered_dice import roll_once

# Those who have the same total on the same die act together, and no tie rule parts them.
Together = list[InitiativeEntry]
# This is the quickness of a marker, and of a hidden turn that has none on record.
SLOWEST = -LARGEST - 1


def together_key(entry: InitiativeEntry) -> str:
    return f"{entry.total} {entry.die} {entry.always}" if entry.always else f"{entry.total} {entry.die}"


def fixed_place(fight: Encounter, who: Combatant) -> Literal["first", "last"] | None:
    traits = fight.profile(who).traits
    return "last" if "always-last" in traits else "first" if "always-first" in traits else None


def ranked(ctx: CommandContext, entries: Iterable[InitiativeEntry]) -> tuple[InitiativeEntry, ...]:
    """Returns the entries, the first to act first, each with its turn and rank."""
    sooner = 1 if ctx.fight.rules.low_first else -1
    by_count: dict[tuple[int, int, int], dict[tuple[int, str], Together]] = {}
    places: dict[str, int] = {}
    for entry in entries:
        places[entry.id] = len(places)
        # A trait that changes after the dice moves nobody when the order is next sorted.
        stands = ctx.fight.turns and ctx.fight.initiative.get(entry.id) is entry
        if (always := entry.always if stands else fixed_place(ctx.fight, ctx.fight.roster[entry.id])) != entry.always:
            entry = replace(entry, always=always)
        place = {"first": -1, None: 0, "last": 1}[always]
        if entry.band is None:
            count = place, sooner * entry.total, 0
        else:
            count = place, sooner * entry.band, sooner * sum(_band_die(entry))
        by_count.setdefault(count, {}).setdefault((entry.total, entry.die), []).append(entry)
    order: list[InitiativeEntry] = []
    turn = rank = 0
    for count in sorted(by_count):
        for simultaneous in _parted(ctx, list(by_count[count].values()), places):
            for together in simultaneous:
                order += [replace(entry, turn=turn, rank=rank) for entry in together]
                turn += 1
            rank += 1
    return tuple(order)


def _band_die(entry: InitiativeEntry) -> tuple[int, ...]:
    """Returns the die that ordered this entry within its band, if it has one. Later faces are from roll-offs."""
    return () if entry.band is None else entry.roll_off[:1]


def _parted(ctx: CommandContext, tied: list[Together], places: dict[str, int]) -> list[list[Together]]:
    """Returns the tied in order. Those in one inner list stay simultaneous, and are listed by their `places`."""
    if len(tied) == 1:
        return [tied]
    roster = ctx.fight.roster

    def deciding(together: Together) -> Together:
        """Leaves out the hidden, who must not change the place of those whom the players can see."""
        return [entry for entry in together if not roster[entry.id].hidden] or together

    def has_party(together: Together) -> bool:
        return "party" in [roster[one.id].side for one in deciding(together) if roster[one.id].count is None]

    def quickness(together: Together) -> int | None:
        known = [entry.quickness for entry in deciding(together) if entry.quickness is not None]
        aside = all(roster[entry.id].hidden or roster[entry.id].count is not None for entry in together)
        return max(known, default=SLOWEST if aside else None)

    tied.sort(key=lambda together: (not has_party(together), places[deciding(together)[0].id]))
    match ctx.fight.rules["ties"]:
        case "players-first":
            return _best_first(tied, [has_party(together) for together in tied])
        case "quicker":
            scores = [score for score in map(quickness, tied) if score is not None]
            # A turn of unknown quickness is simultaneous with each of the others, and so they all are.
            return _best_first(tied, scores) if len(scores) == len(tied) else [tied]
        case "reroll":
            unrolled = [[replace(entry, roll_off=_band_die(entry)) for entry in together] for together in tied]
            return _roll_off(ctx, unrolled, 0)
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
