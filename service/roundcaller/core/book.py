"""The rule book: every loaded pack, merged and checked."""

import re
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

import orjson

from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts, Json, Value, read_value
from roundcaller.schema import suggest

SECTIONS = ("facts", "situations", "variants", "tables", "modifiers", "tests", "procedures", "presets")
_ENDLESS = 10**9
_TYPES = {"integer": int, "boolean": bool}
_BAND = re.compile(r"(-?\d+) *(?:(?:-|–|to) *(-?\d+)|(\+|or more)|(or less))?", re.ASCII)


@cache
def band(key: str) -> range | None:
    """The numbers that a table's row covers: `3`, `4-8`, `13+` or `0 or less`. None for a word."""
    found = _BAND.fullmatch(key)
    if not found:
        return None
    first, last, upward, downward = found.groups()
    return range(-_ENDLESS if downward else int(first), _ENDLESS if upward else int(last or first) + 1)


class Book:
    """Never changes once made, so an encounter can keep the one that it was resolved with."""

    def __init__(self, sections: dict[str, dict[str, Json]]) -> None:
        self.text = orjson.dumps(sections)
        self.id = sha256(self.text).hexdigest()[:16]
        self.facts = sections["facts"]
        self.situations = sections["situations"]
        self.variants = sections["variants"]
        self.tables = sections["tables"]
        self.modifiers = sections["modifiers"]
        self.tests = sections["tests"]
        self.procedures = sections["procedures"]
        self.presets = sections["presets"]
        self.names = {**self.facts, **self.situations, **self.variants}
        self.defaults = {name: spec["default"] for name, spec in self.facts.items() if "default" in spec}
        self.usual = {name: spec["default"] for name, spec in self.situations.items() if "default" in spec}
        self.lookups = {name: spec["default_from"] for name, spec in self.facts.items() if "default_from" in spec}
        self.kept = [name for name, spec in self.facts.items() if spec.get("kept")]
        self._types = {name: _TYPES.get(spec["type"], str) for name, spec in self.facts.items()}

    def usable(self, stored: Facts) -> Facts:
        """A pack may have been edited since a value was stored, and its fact be gone or of another type."""
        return {name: value for name, value in stored.items() if type(value) is self._types.get(name)}

    def look_up(self, table: str, *keys: object) -> Any:
        """The cell at `keys`, or None."""
        rows: Any = self.tables[table]
        for key in keys:
            if type(key) is int:
                rows = next((row for name, row in rows.items() if key in (band(name) or ())), None)
            else:
                rows = None if key is None else rows.get(str(key).lower())
            if rows is None:
                return None
        return rows


class Profile:
    """A combatant's facts. Those who have the same share one, so it never changes."""

    def __init__(self, book: Book, given: Facts) -> None:
        self.facts = facts = {**book.defaults, **given}
        for name, source in book.lookups.items():
            if name not in given:
                found = book.look_up(source["table"], *map(facts.get, source["by"]))
                if found is not None:
                    facts[name] = found
        self.known = given | {name: facts[name] for name in book.kept}


@lru_cache(maxsize=4096)
def shared_profile(book: Book, given: tuple[tuple[str, Value], ...]) -> Profile:
    return Profile(book, dict(given))


def read_named(specs: dict[str, Json], name: str, raw: object, where: str) -> Value:
    """One value from a command, or an `invalid` that names it. `where` is the field that holds it."""
    if name not in specs:
        raise Refusal("invalid", f"{where}: unknown name '{name}'. {suggest(name, specs)}")
    try:
        return read_value(specs[name], raw)
    except ValueError as fault:
        raise Refusal("invalid", f"{where}.{name}: {fault}") from None


def read_facts(book: Book, given: Json, where: str) -> Facts:
    """Facts from a command. A null, which clears one, stays None."""
    return {
        name: None if raw is None and name in book.facts else read_named(book.facts, name, raw, where)
        for name, raw in given.items()
    }
