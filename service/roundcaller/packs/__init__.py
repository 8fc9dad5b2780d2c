"""The rules as TOML, and the code that makes a book of them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from roundcaller.core.book import SECTIONS, Book
from roundcaller.packs.check import check_book
from roundcaller.packs.faults import PackError, Sections
from roundcaller.packs.merge import merged
from roundcaller.packs.read import read_pack
from roundcaller.packs.slips import check_names, check_used

SHIPPED = [Path(__file__).with_name(f"{name}.toml") for name in ("core", "pahvelorn", "talislanta", "old-school")]
_LISTS = (("variants", "procedure"), ("situations", "test"))  # They grow with the procedures and the tests.

__all__ = ["PackError", "differences", "load_book", "shipped_book"]


def shipped_book() -> Book:
    return _shipped()[1]


def load_book(paths: Iterable[Path]) -> tuple[Book, list[str]]:
    """The shipped rules with each pack on top in turn, and what is wrong with those that had to be left out."""
    sections, book = _shipped()
    problems = []
    for path in paths:
        try:
            sections, book = _with_pack(sections, book, path)
        except PackError as fault:
            problems.append(f"{path.name}: {fault}")
    return book, problems


def differences(before: Book, after: Book) -> list[str]:
    """What a pack did, so that its author can see that an entry meant as a change was not taken for a new one."""
    lines = []
    for section in SECTIONS:
        old = getattr(before, section)
        for name, entry in getattr(after, section).items():
            if old.get(name) != entry and (section, name) not in _LISTS:
                lines.append(f"  {'changes' if name in old else 'adds'} {section}.{name}")
    return lines


def _with_pack(sections: Sections, before: Book, path: Path) -> tuple[Sections, Book]:
    pack = read_pack(path)
    check_names(pack, before, shipped_book())
    sections = merged(sections, pack)
    book = check_book(sections, shipped_book())
    check_used(book, before)
    return sections, book


@cache
def _shipped() -> tuple[Sections, Book]:
    sections: Sections = {section: {} for section in SECTIONS}
    for path in SHIPPED:
        sections = merged(sections, read_pack(path))
    return sections, check_book(sections, None)
