"""Arranges a fight's log for reading, round by round, with a count of the faces that were rolled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from roundcaller.model.base import replace
from roundcaller.model.dice import formula
from roundcaller.model.journal import Entry
from roundcaller.model.round import Round
from roundcaller.protocol.record import Event, FightRecord, NamedEntry, RecordedRound
from roundcaller.turns.initiative import entered_mark


def fight_record(entries: Sequence[tuple[int, Entry]]) -> FightRecord:
    """Takes each entry with the time at which it was stored."""
    undone = {seq for _, entry in entries for seq in entry.undone}
    events: dict[int, list[Event]] = defaultdict(list)
    orders: dict[int, list[NamedEntry]] = {}
    names: dict[str, str] = {}
    order: list[NamedEntry] = []
    now = Round()
    for at, entry in entries:
        changes, before = entry.changes, order
        names |= {one: who.name for one, who in changes.roster.items() if who}
        if changes.order is not None:
            order = [NamedEntry(**asdict(row), name=names[row.id]) for row in changes.order]
        now = changes.round or now
        for event in _events(at, entry, entry.seq in undone, before, order):
            events[event.round].append(event)
        if entry.undone:
            first_unrolled = now.number + 1 if now.phase == "act" else now.number
            orders = {number: kept for number, kept in orders.items() if number < first_unrolled}
        # Whoever leaves in the middle of a round keeps their place in its order.
        if now.phase == "act" and not _ids(order) < _ids(orders.get(now.number, [])):
            orders[now.number] = order
    rounds = [RecordedRound(number, orders.get(number, []), events[number]) for number in sorted({*events, *orders})]
    return FightRecord(entries[0][1].request.encounter, rounds, _face_counts(entries))


def _ids(order: list[NamedEntry]) -> set[str]:
    return {row.id for row in order}


def _events(at: int, entry: Entry, undone: bool, before: list[NamedEntry], order: list[NamedEntry]) -> list[Event]:
    request = entry.request
    events = [
        Event(
            **asdict(line),
            seq=entry.seq,
            at=at,
            user=request.user.id,
            command=request.type,
            undone=undone,
            override=request.override,
            order=order if line.announces_order else None,
        )
        for line in entry.lines
    ]
    if events and order is not before and not entry.undone and not any(event.announces_order for event in events):
        known = {row.id: _breakdown(row) for row in before}
        events[-1] = replace(events[-1], placed=[row for row in order if known.get(row.id) != _breakdown(row)] or None)
    return events


def _breakdown(row: NamedEntry) -> tuple[object, ...]:
    return row.faces, row.modifiers, row.roll_off


def _face_counts(entries: Sequence[tuple[int, Entry]]) -> dict[str, list[int]]:
    counts: dict[int, list[int]] = {}
    for dice, faces in _rolled(entries):
        for face in faces:
            sides = formula(dice).sides
            counts.setdefault(sides, [0] * sides)[face - 1] += 1
    return {str(sides): counts[sides] for sides in sorted(counts)}


def _rolled(entries: Sequence[tuple[int, Entry]]) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Yields the dice that the service rolled, and their faces.

    An initiative die counts once, however many share it and however often an undo brings it back.
    """
    seen: set[tuple[str, str]] = set()
    for _, entry in entries:
        for line in entry.lines:
            if line.roll and not line.roll.entered:
                yield line.roll.dice, line.roll.faces
        for number, known in entry.changes.rolled.items():
            for key, faces in (known or {}).items():
                if (number, key) not in seen and entered_mark(key) not in (known or ()):
                    yield key.partition(" ")[0], faces
                seen.add((number, key))
