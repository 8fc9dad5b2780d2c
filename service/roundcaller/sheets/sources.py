"""Follows a map's sources into a sheet."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from roundcaller.model.base import Json
from roundcaller.model.book import band
from roundcaller.sheets.fields import dig, listed, meets, number, text

MOST_ITEMS = 500  # of one type


class Found(NamedTuple):
    """What a source gave, and why it is only a guess, if it is."""

    value: str
    guess: str | None = None


def spelled_out(sources: Any) -> list[Json]:
    """A bare path is short for `{path = ...}`, and one source for a list of one."""
    return [{"path": source} if isinstance(source, str) else source for source in listed(sources)]


class Sheet:
    """An actor, seen through the map of its game system."""

    def __init__(self, actor: Json, system_map: Json) -> None:
        self.actor = actor
        self.map = system_map
        self.is_monster = dig(actor, "type") in system_map.get("monsters", [])
        self._items: dict[str, list[Json]] = {}
        for item in listed(dig(actor, "items")):
            self._items.setdefault(text(dig(item, "type")), []).append(item)

    def items(self, kind: str) -> list[Json]:
        return self._items.get(kind, [])[:MOST_ITEMS]

    def find(self, sources: Any, document: Json | None = None, weapon: Json | None = None) -> Iterator[Found]:
        """What each source holds, best first. Paths start at `document`, or else at the actor."""
        start = self.actor if document is None else document
        for source in spelled_out(sources):
            if values := self._values(source, start, weapon):
                several = f"the first of {', '.join(values[:4])}" if len(set(values)) > 1 else None
                yield Found(values[0], source.get("guess", several))

    def number(self, sources: Any, document: Json | None = None, weapon: Json | None = None) -> int | None:
        """The first whole number that the sources hold."""
        numbers = (number(found.value) for found in self.find(sources, document, weapon))
        return next((value for value in numbers if value is not None), None)

    def _values(self, source: Json, start: Json, weapon: Json | None) -> list[str]:
        """One value for each document that the source names and that is filled in."""
        if not meets(self.actor, source.get("when", {})):
            return []
        terms = [
            amount
            for term in spelled_out(source.get("add", []))
            for value in self._values(term, start, weapon)
            if (amount := number(value)) is not None
        ]
        if "path" not in source:
            return [str(sum(terms))] if terms else []
        fields = (text(dig(document, source["path"])) for document in self._documents(source, start, weapon))
        values = (self._converted(field, source, sum(terms)) for field in fields if not _is_blank(field, source))
        return [value for value in values if value]

    def _documents(self, source: Json, start: Json, weapon: Json | None) -> list[Json]:
        if "item" not in source:
            return [start]
        items = self.items(source["item"])
        if "id" in source:
            wanted = text(dig(weapon, source["id"]))
            items = [item for item in items if item.get("_id") == wanted]
        return [item for item in items if meets(item, source.get("where", {}))]

    def _converted(self, field: str, source: Json, added: int) -> str:
        """Empty where the source's table has no row. Other text than a number is left for the fact to judge."""
        value = number(field)
        if value is None or not source.keys() & {"table", "times", "plus", "add"}:
            return field
        if "table" in source:
            rows = self.map["tables"][source["table"]]
            value = next((cell for key, cell in rows.items() if value in (band(key) or ())), None)
        return "" if value is None else str(value * source.get("times", 1) + source.get("plus", 0) + added)


def _is_blank(field: str, source: Json) -> bool:
    if "blank" in source and (field == text(source["blank"]) or number(field) == source["blank"]):
        return True
    return field.lower() in ("", "-", "–", "—", "na", "n/a")
