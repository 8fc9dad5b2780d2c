"""What a schema cannot check: that every name and value in the merged packs means something."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import pairwise
from typing import Any

from roundcaller.core.book import Book, band
from roundcaller.core.dice import formula
from roundcaller.core.facts import LARGEST, Json, read_value
from roundcaller.core.modifiers import PLACEHOLDER, alternatives
from roundcaller.schema import suggest

MAX_INITIATIVE_SPREAD = 100  # dice × sides; exact odds are worked out over every total
_REQUIRED = {
    "facts": ("label", "type"),
    "situations": ("label", "type"),
    "variants": ("label", "type", "default"),
    "modifiers": ("label", "rolls"),
    "tests": ("label", "roll", "dice", "good"),
    "procedures": ("label", "first"),
    "presets": ("label", "variants"),
}


class PackError(Exception):
    """Names the key and the likely fix."""


def check_book(merged: dict[str, dict[str, Json]], shipped: Book | None) -> Book:
    """The book, with what may be left out filled in and every value in its proper form."""
    sections = deepcopy(merged)
    _fill_in(sections)
    for section, keys in _REQUIRED.items():
        for name, entry in sections[section].items():
            if missing := [key for key in keys if key not in entry]:
                hint = f" To change an existing one: {suggest(name, getattr(shipped, section))}" if shipped else ""
                raise PackError(f"{section}.{name}: '{missing[0]}' is missing.{hint}")
    _Checker(sections, shipped).check()
    return Book(sections)


def _fill_in(sections: dict[str, dict[str, Json]]) -> None:
    for named, spec in (("procedures", sections["variants"]["procedure"]), ("tests", sections["situations"]["test"])):
        spec["choices"] = {name: entry.get("label", name) for name, entry in sections[named].items()}
    for section in ("facts", "situations", "variants"):
        for spec in sections[section].values():
            if "choices" in spec:
                spec.setdefault("type", "choice")
            elif section == "variants":
                spec.setdefault("type", "boolean")
                spec.setdefault("default", False)


def _cells(rows: Any) -> Iterator[Any]:
    if isinstance(rows, dict):
        for row in rows.values():
            yield from _cells(row)
    else:
        yield rows


def _depths(rows: Any) -> set[int]:
    return {1 + depth for row in rows.values() for depth in _depths(row)} if isinstance(rows, dict) else {0}


class _Checker:
    def __init__(self, sections: dict[str, dict[str, Json]], shipped: Book | None) -> None:
        self.sections = sections
        self.shipped = shipped
        self.facts, self.variants = sections["facts"], sections["variants"]
        self.names = {**self.facts, **sections["situations"], **self.variants}

    def check(self) -> None:
        seen: set[str] = set()
        for section in ("situations", "variants", "facts"):
            for name, spec in self.sections[section].items():
                if name in seen:
                    raise PackError(f"{section}.{name}: a fact, variant or situation has that name. Choose another.")
                seen.add(name)
                self.shape(section, name, spec)
        for section, check in (
            ("tables", self.table),
            ("facts", self.fact),
            ("variants", self.variant),
            ("modifiers", self.modifier),
            ("tests", self.test),
            ("procedures", self.procedure),
            ("presets", self.preset),
        ):
            for name, entry in self.sections[section].items():
                check(f"{section}.{name}", entry)

    def known(self, key: str, name: str, among: dict[str, Json], kind: str) -> Json:
        if name not in among:
            raise PackError(f"{key}: there is no {kind} '{name}'. {suggest(name, among)}")
        return among[name]

    def value(self, key: str, spec: Json, raw: object) -> Any:
        try:
            return read_value(spec, raw)
        except ValueError as fault:
            raise PackError(f"{key}: {fault}") from None

    def number(self, key: str, name: str, among: dict[str, Json]) -> None:
        if self.known(key, name, among, "fact")["type"] != "integer":
            raise PackError(f"{key}: '{name}' is not a number. Look it up in a table, or test it under 'when'.")

    def dice(self, key: str, text: object) -> str:
        return str(self.value(key, {"type": "dice"}, text))

    def shape(self, section: str, name: str, spec: Json) -> None:
        key = f"{section}.{name}"
        if (spec["type"] == "choice") != bool(spec.get("choices")):
            raise PackError(f"{key}: 'choices' goes with type = \"choice\", and only with it.")
        # The rules written in Python rely on these.
        before = getattr(self.shipped, section).get(name, spec) if self.shipped else spec
        for fixed in ("type", "kept"):
            if before.get(fixed) != spec.get(fixed):
                raise PackError(f"{key}.{fixed}: cannot be changed for a shipped entry. Add one with a new name.")
        if spec.get("kept") and "default" not in spec:
            raise PackError(f"{key}: a kept fact needs a 'default'.")
        if "default" in spec:
            spec["default"] = self.value(f"{key}.default", spec, spec["default"])
        for alias, meaning in spec.get("aliases", {}).items():
            self.value(f"{key}.aliases.{alias}", {**spec, "aliases": {}}, meaning)

    def fact(self, key: str, spec: Json) -> None:
        self.when(f"{key}.needed_when", spec.get("needed_when", {}))
        if source := spec.get("default_from"):
            for cell in self.lookup(f"{key}.default_from", source, self.facts):
                if self.value(f"tables.{source['table']}", spec, cell) != cell:
                    raise PackError(f"tables.{source['table']}: write '{cell}' as {key} spells it.")

    def variant(self, key: str, spec: Json) -> None:
        if "under" in spec and "under" in self.known(f"{key}.under", spec["under"], self.variants, "variant"):
            raise PackError(f"{key}.under: '{spec['under']}' is itself an option. Name the rule above it.")
        if "written_for" in spec:
            spec["written_for"] = self.dice(f"{key}.written_for", spec["written_for"])

    def table(self, key: str, rows: Json) -> None:
        if len(_depths(rows)) != 1 or len({type(cell) for cell in _cells(rows)}) != 1:
            raise PackError(f"{key}: every row must have the same shape, and hold the same kind of value.")
        for cell in _cells(rows):
            if not isinstance(cell, int | str) or (isinstance(cell, int) and abs(cell) > LARGEST):
                raise PackError(f"{key}: '{cell}' must be a word, true, false or a whole number up to {LARGEST}.")
        self.bands(key, rows)
        name = key.removeprefix("tables.")
        if self.shipped and name in self.shipped.tables:
            self.like_shipped(key, rows, self.shipped.tables[name])

    def like_shipped(self, key: str, rows: Json, shipped: Json) -> None:
        old, new = next(_cells(shipped)), next(_cells(rows))
        if _depths(rows) != _depths(shipped) or type(old) is not type(new):
            raise PackError(f"{key}: its rows must have the shape of the shipped ones, whose values are like '{old}'.")
        words = list(dict.fromkeys(_cells(shipped)))
        for cell in _cells(rows):
            if isinstance(cell, str) and cell not in words:
                raise PackError(f"{key}: unknown value '{cell}'. {suggest(cell, words)}")
        if by := _READ_BY_RULES.get(key.removeprefix("tables.")):
            self.rows(key, rows, [self.names.get(name) or _OTHER_KEYS[name] for name in by])

    def bands(self, key: str, rows: Json) -> None:
        spans = sorted((span.start, span.stop, name) for name in rows if (span := band(name)) is not None)
        for start, stop, name in spans:
            if start >= stop:
                raise PackError(f"{key}.{name}: write the lower number first.")
        for (_, stop, first), (start, _, second) in pairwise(spans):
            if start < stop:
                raise PackError(f"{key}: the rows '{first}' and '{second}' overlap.")
        for name, row in rows.items():
            if isinstance(row, dict):
                self.bands(f"{key}.{name}", row)

    def lookup(self, key: str, term: Json, among: dict[str, Json]) -> Iterable[Any]:
        rows = self.known(f"{key}.table", term["table"], self.sections["tables"], "table")
        specs = [self.known(f"{key}.by", name, among, "fact") for name in term["by"]]
        if _depths(rows) != {len(specs)}:
            raise PackError(f"{key}.by: the table '{term['table']}' is looked up by {max(_depths(rows))} name(s).")
        self.rows(f"tables.{term['table']}", rows, specs)
        return _cells(rows)

    def rows(self, key: str, rows: Json, specs: list[Json]) -> None:
        """A row that nothing could ever select is a typo."""
        spec, *deeper = specs
        for name, row in rows.items():
            if spec["type"] == "integer":
                if band(name) is None:
                    raise PackError(f'{key}.{name}: write a number or a band, like 3, 4-8, "13+" or "0 or less".')
            elif (proper := str(self.value(f"{key}.{name}", spec, name)).lower()) != name:
                raise PackError(f"{key}.{name}: write this row's name as '{proper}'.")
            if deeper:
                self.rows(f"{key}.{name}", row, deeper)

    def when(self, key: str, when: Json | list[Json]) -> None:
        for conditions in alternatives(when):
            for name, wanted in conditions.items():
                spec = self.known(key, name, self.names, "fact, situation or variant")
                if isinstance(wanted, dict):
                    self.number(f"{key}.{name}", name, self.names)
                    self.clamp(f"{key}.{name}", wanted)
                else:
                    each = wanted if isinstance(wanted, list) else [wanted]
                    conditions[name] = [self.value(f"{key}.{name}", spec, one) for one in each]

    def clamp(self, key: str, entry: Json) -> None:
        if entry.get("min", -LARGEST) > entry.get("max", LARGEST):
            raise PackError(f"{key}: 'min' is above 'max'. Swap them.")

    def modifier(self, key: str, spec: Json) -> None:
        if "rule" in spec and self.known(f"{key}.rule", spec["rule"], self.variants, "variant")["type"] != "boolean":
            raise PackError(f"{key}.rule: '{spec['rule']}' is not an on/off variant. Test it under 'when'.")
        if "value" not in spec and not spec.get("add"):
            raise PackError(f"{key}: give it a 'value', or amounts under 'add'.")
        self.when(f"{key}.when", spec.get("when", {}))
        self.clamp(key, spec)
        for name in PLACEHOLDER.findall(spec["label"]):
            self.known(f"{key}.label", name, self.names, "fact")
        for term in spec.get("add", ()):
            among = self.facts if "of" in term else self.names
            if ("fact" in term) == ("table" in term) or ("table" in term) != ("by" in term):
                raise PackError(f"{key}.add: each amount has either 'fact', or 'table' and 'by'.")
            if "fact" in term:
                self.number(f"{key}.add.fact", term["fact"], among)
            elif any(type(cell) is not int for cell in self.lookup(f"{key}.add", term, among)):
                raise PackError(f"{key}.add.table: '{term['table']}' must hold whole numbers.")

    def test(self, key: str, spec: Json) -> None:
        spec["dice"] = self.dice(f"{key}.dice", spec["dice"])
        if spec["good"] != "action-table":
            self.number(f"{key}.fact", spec.get("fact", ""), self.facts)

    def procedure(self, key: str, spec: Json) -> None:
        if "dice" in spec:
            spec["dice"] = self.dice(f"{key}.dice", spec["dice"])
            dice = formula(spec["dice"])
            if dice.bonus or not 0 < dice.number * dice.sides <= MAX_INITIATIVE_SPREAD:
                raise PackError(f"{key}.dice: use plain dice that total at most {MAX_INITIATIVE_SPREAD}, like 2d6.")
        if "quicker" in spec:
            self.number(f"{key}.quicker", spec["quicker"], self.facts)

    def preset(self, key: str, spec: Json) -> None:
        for name, raw in spec["variants"].items():
            variant = self.known(f"{key}.variants", name, self.variants, "variant")
            spec["variants"][name] = self.value(f"{key}.variants.{name}", variant, raw)


# Tables that the Python rules look up themselves, and by what.
_READ_BY_RULES = {
    "action_table": ["total"],
    "natural_attack": ["total"],
    "backstab": ["level"],
    "damage_percent": ["row"],
    "subdual_percent": ["subdue_with"],
    "least_damage": ["resolution"],
    "spell_penalty": ["spell-penalty", "row"],
}
_OTHER_KEYS: dict[str, Json] = {
    "total": {"type": "integer"},
    "row": {"type": "choice", "choices": ["mishap", "failure", "partial", "full", "critical"]},
}
