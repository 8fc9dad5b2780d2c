"""How a command is refused."""

from typing import Literal

from roundcaller.model.base import Record

Code = Literal[
    "invalid",
    "unauthorized",
    "unsupported_protocol",
    "not_found",
    "forbidden",
    "refused",
    "stale",
    "too_large",
    "unavailable",
]


class Refusal(Exception):
    """Stops a command, which then changes nothing. The referee's `override` passes one that is `overridable`."""

    def __init__(self, code: Code, message: str, rule: str | None = None, *, overridable: bool = False) -> None:
        self.code = code
        self.message = message
        self.rule = rule
        self.overridable = overridable

    def __str__(self) -> str:
        return self.message


class Invalid(Refusal):
    """Refuses one field. A program is told the field's name, and a person can be shown `problem` beside its label."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__("invalid", f"{field}: {problem}")
        self.field = field
        self.problem = problem


class MissingFact(Refusal):
    """Refuses a roll for want of a fact, which only the referee can supply."""

    def __init__(self, message: str) -> None:
        super().__init__("refused", message)


class Reason(Record, frozen=True):
    """Why the game forbids something.

    `text` is a template, in which `{who}` is the combatant that was asked about. `variant` is the one that forbids it.
    """

    text: str
    variant: str | None = None
    overridable: bool = True
    values: dict[str, object] | None = None
