"""The rules of one encounter: a book, and a value for each of its variants."""

from functools import lru_cache
from typing import Any

from roundcaller.core.book import Book, read_named
from roundcaller.core.dice import NO_DICE, formula
from roundcaller.core.errors import Refusal, ruling
from roundcaller.core.facts import Facts, Json, Value
from roundcaller.core.modifiers import Applied, Modifier
from roundcaller.schema import suggest


class Ruleset:
    def __init__(self, book: Book, preset: str, variants: Facts) -> None:
        self.book = book
        self.preset = preset
        self.variants = variants
        self.procedure = book.procedures[variants["procedure"]]
        self.die = formula(self.procedure["dice"]) if "dice" in self.procedure else NO_DICE
        self.low_first: bool = self.procedure["first"] == "low"
        self.dice_for: str | None = self.procedure.get("dice_for")
        # The fact, if any, that breaks a tie.
        self.quicker: str | None = self.procedure.get("quicker") if variants["ties"] == "quicker" else None
        switched_on = {name: spec for name, spec in book.variants.items() if variants[name] is True}
        # The rule, if any, that makes everyone's declared action count for initiative.
        self.asks_everyone = next((name for name, spec in switched_on.items() if spec.get("asks_everyone")), None)
        self.warnings = [
            f"{spec['label']} suits {spec['written_for']}, and is not rescaled for {self.die.dice or 'no die'}."
            for spec in switched_on.values()
            if spec.get("written_for", self.die.dice) != self.die.dice
        ]
        modifiers = [Modifier(name, spec, book, variants) for name, spec in book.modifiers.items()]
        self.personal = {modifier.rule for modifier in modifiers if modifier.spec.get("personal")}
        self.has_personal = any(modifier.when and modifier.rule in self.personal for modifier in modifiers)
        self._by_roll: dict[str, list[Modifier]] = {}
        for modifier in modifiers:
            for roll in modifier.spec["rolls"] if modifier.when else ():
                self._by_roll.setdefault(roll, []).append(modifier)

    def __getitem__(self, variant: str) -> Any:
        return self.variants[variant]

    def label(self, variant: str) -> str:
        return str(self.book.variants[variant]["label"])

    def off(self, variant: str) -> Refusal:
        return ruling(variant, f"The rule “{self.label(variant)}” is off.")

    def price(self, roll: str, scope: Facts, target: Facts) -> list[Applied]:
        return [priced for modifier in self._by_roll.get(roll, ()) if (priced := modifier.price(scope, target))]

    def record(self) -> Json:
        return {"book": self.book.id, "preset": self.preset, "variants": self.variants}


def choose_rules(book: Book, preset: str, changes: Json) -> Ruleset:
    """A preset with the referee's changes on top. The same choice gives the same object."""
    if preset not in book.presets:
        raise Refusal("invalid", f"args.preset: unknown preset '{preset}'. {suggest(preset, book.presets)}")
    variants = {name: spec["default"] for name, spec in book.variants.items()} | book.presets[preset]["variants"]
    variants |= {name: read_named(book.variants, name, raw, "args.variants") for name, raw in changes.items()}
    return shared_rules(book, preset, tuple(variants.items()))


@lru_cache(maxsize=128)
def shared_rules(book: Book, preset: str, variants: tuple[tuple[str, Value], ...]) -> Ruleset:
    return Ruleset(book, preset, dict(variants))
