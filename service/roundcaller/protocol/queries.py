"""The answers to queries."""

from typing import Annotated

from roundcaller.model.base import Record, Value
from roundcaller.model.modifiers import Modifiers
from roundcaller.model.values import FactSource


class FirstOdds(Record, frozen=True):
    first: float
    exact: str
    modifiers: Modifiers


class OutcomeOdds(Record, frozen=True):
    outcome: str
    label: str
    chance: float


class Odds(Record, frozen=True):
    modifiers: Modifiers
    first: Annotated[float | None, "The chance of acting before every enemy."] = None
    exact: Annotated[str | None, "first, as a fraction."] = None
    compared: list[FirstOdds] | None = None
    outcomes: list[OutcomeOdds] | None = None
    target_known: bool | None = None
    interceptors: list[str] | None = None


class ReviewedFact(Record, frozen=True):
    value: Value | None
    source: FactSource
    needed: bool
    note: str | None = None


class QueryAnswer(Record, frozen=True):
    odds: Odds | None = None
    review: Annotated[dict[str, dict[str, ReviewedFact]] | None, "By combatant, and then by fact."] = None
