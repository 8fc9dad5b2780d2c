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


class Reason(Record, frozen=True):
    """Why the game forbids something.

    `text` is a template, in which `{who}` is the combatant that was asked about. `variant` is the one that forbids it.
    """

    text: str
    variant: str | None = None
    overridable: bool = True
    values: dict[str, object] | None = None
