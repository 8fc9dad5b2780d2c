"""The rules as TOML, and the code that merges them into a book."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from roundcaller.core.book import SECTIONS, Book, band
from roundcaller.core.facts import Json
from roundcaller.packs.check import PackError, check_book
from roundcaller.packs.read import read_pack

SHIPPED = [Path(__file__).with_name(f"{name}.toml") for name in ("core", "pahvelorn", "talislanta", "old-school")]
Sections = dict[str, dict[str, Json]]

__all__ = ["PackError", "load_book", "shipped_book"]


def shipped_book() -> Book:
    return _shipped()[1]


def load_book(paths: Iterable[Path]) -> tuple[Book, list[str]]:
    """The shipped rules with each pack on top in turn, and what is wrong with those that had to be left out."""
    sections, book = _shipped()
    problems = []
    for path in paths:
        try:
            merged = _merged(sections, read_pack(path))
            sections, book = merged, check_book(merged, shipped_book())
        except PackError as fault:
            problems.append(f"{path.name}: {fault}")
    return book, problems


@cache
def _shipped() -> tuple[Sections, Book]:
    sections: Sections = {section: {} for section in SECTIONS}
    for path in SHIPPED:
        sections = _merged(sections, read_pack(path))
    return sections, check_book(sections, None)


def _merged(sections: Sections, pack: Json) -> Sections:
    """An entry that exists already keeps the keys that the pack does not give."""
    merged = {section: dict(entries) for section, entries in sections.items()}
    for section, entries in merged.items():
        for name, entry in pack.get(section, {}).items():
            old = entries.get(name)
            if old is None:
                entries[name] = {"pack": pack.get("title", "House rules"), **entry} if section == "variants" else entry
            elif section == "tables":
                entries[name] = _merged_rows(old, entry)
            else:
                growing = {
                    key: old[key] | entry[key]
                    for key in ("choices", "aliases", "variants")
                    if key in old.keys() & entry
                }
                entries[name] = old | entry | growing
    return merged


def _merged_rows(old: Json, new: Json) -> Json:
    """Rows are replaced one by one; but new bands of numbers replace all the old ones, which they would overlap."""
    if any(band(key) is not None and key not in old for key in new):
        return new
    nested = {key: _merged_rows(old[key], row) for key, row in new.items() if type(row) is type(old.get(key)) is dict}
    return old | new | nested
