"""The one shape of modifier: conditions, a sum of amounts, and a clamp. Plus always helps."""

import re
from collections.abc import Callable, Container, Iterable
from operator import itemgetter
from typing import Any, NotRequired, TypedDict

from roundcaller.core.book import Book
from roundcaller.core.facts import LARGEST, Facts, Json, show_value

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_VALUE: Callable[["Applied"], int] = itemgetter("value")
Condition = tuple[str, Container[Any]]


class Applied(TypedDict):
    """One labelled step from the faces to a total. `of_target` marks one that tells of the target's facts."""

    rule: str
    label: str
    value: int
    of_target: NotRequired[bool]


def applied(rule: str, label: str, value: int) -> list[Applied]:
    """A list of the one modifier, or of none if it changes nothing."""
    return [{"rule": rule, "label": label, "value": value}] if value else []


def total(faces: Iterable[int], modifiers: Iterable[Applied]) -> int:
    return sum(faces) + sum(map(_VALUE, modifiers))


def for_low_roll(modifiers: list[Applied]) -> list[Applied]:
    """Where low is good, what helps is subtracted."""
    return [{**modifier, "value": -modifier["value"]} for modifier in modifiers]


def alternatives(when: Json | list[Json]) -> list[Json]:
    return when if isinstance(when, list) else [when]


def _conditions(when: Json) -> list[Condition]:
    def allowed(wanted: Any) -> Container[Any]:
        if isinstance(wanted, dict):
            return range(wanted.get("min", -LARGEST), wanted.get("max", LARGEST) + 1)
        return wanted if isinstance(wanted, list) else [wanted]

    return [(name, allowed(wanted)) for name, wanted in when.items()]


def _met(conditions: list[Condition], scope: Facts) -> bool:
    for name, allowed in conditions:  # noqa: SIM110 (asked of every modifier of every roll: no generator)
        if name not in scope or scope[name] not in allowed:
            return False
    return True


def holds(when: Json | list[Json], scope: Facts) -> bool:
    return any(_met(_conditions(alternative), scope) for alternative in alternatives(when))


class Modifier:
    """A pack's modifier under one set of variants, whose conditions on those variants are already settled."""

    def __init__(self, name: str, spec: Json, book: Book, variants: Facts) -> None:
        self.spec = spec
        self.book = book
        self.variants = variants
        self.rule: str = spec.get("rule", name)
        self.terms: list[Json] = spec.get("add", [])
        self.of_target = any(term.get("of") == "target" for term in self.terms)
        switched_on = "rule" not in spec or variants[spec["rule"]]
        self.when = [
            _conditions({key: wanted for key, wanted in when.items() if key not in variants})
            for when in alternatives(spec.get("when", {}))
            if switched_on and holds({key: wanted for key, wanted in when.items() if key in variants}, variants)
        ]

    def price(self, scope: Facts, target: Facts) -> Applied | None:
        """None when it does not apply, comes to nothing, or needs a fact that nobody gave."""
        for conditions in self.when:
            if _met(conditions, scope):
                break
        else:
            return None
        value: int = self.spec.get("value", 0)
        for term in self.terms:
            amount = self._amount(term, target if term.get("of") == "target" else scope)
            if amount is None:
                return None
            value += amount * term.get("times", 1)
        value = min(max(value, self.spec.get("min", value)), self.spec.get("max", LARGEST**2))
        if not value:
            return None
        priced: Applied = {"rule": self.rule, "label": self._label(scope), "value": value}
        if self.of_target:
            priced["of_target"] = True
        return priced

    def _amount(self, term: Json, scope: Facts) -> Any:
        if "fact" in term:
            return scope.get(term["fact"])
        return self.book.look_up(term["table"], *(scope.get(key, self.variants.get(key)) for key in term["by"]))

    def _label(self, scope: Facts) -> str:
        def fill(found: re.Match[str]) -> str:
            return show_value(self.book.names[found[1]], scope.get(found[1], self.variants.get(found[1], "?")))

        label: str = self.spec["label"]
        return PLACEHOLDER.sub(fill, label) if "{" in label else label
