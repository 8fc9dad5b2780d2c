"""The one way to say no."""

from typing import Literal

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
    """A command that changes nothing, and why. `overridable` ones yield to the referee's `override`."""

    def __init__(self, code: Code, message: str, rule: str | None = None, *, overridable: bool = False) -> None:
        self.code = code
        self.message = message
        self.rule = rule
        self.overridable = overridable

    def __str__(self) -> str:
        return self.message


def ruling(rule: str | None, message: str) -> Refusal:
    """A rule of the game says no; `rule` is the variant, if one did."""
    return Refusal("refused", message, rule, overridable=True)
