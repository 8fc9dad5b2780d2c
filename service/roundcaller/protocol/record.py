"""The record of a fight, as the service's page and `roundcaller log` read it."""

from typing import Annotated

from roundcaller.model.base import Record
from roundcaller.model.outcomes import Line
from roundcaller.model.round import InitiativeEntry


class ListedFight(Record, frozen=True):
    id: str
    opened: int
    ended: bool
    title: str


class NamedEntry(InitiativeEntry, frozen=True, kw_only=True):
    name: str


class Event(Line, frozen=True, kw_only=True):
    seq: int
    at: int
    user: str
    command: str
    undone: bool
    override: bool
    order: Annotated[list[NamedEntry] | None, "Given on the roll for initiative."] = None
    placed: Annotated[list[NamedEntry] | None, "The rows that this brought into the order, or changed."] = None


class RecordedRound(Record, frozen=True):
    number: int
    order: Annotated[list[NamedEntry], "As it stands after corrections and undos."]
    events: list[Event]


class FightRecord(Record, frozen=True):
    id: str
    rounds: list[RecordedRound]
    faces: Annotated[dict[str, list[int]], "By a die's sides, how often the service rolled each face."]
