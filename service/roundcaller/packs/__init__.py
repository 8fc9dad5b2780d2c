"""The rules as TOML, and the code that makes a book of them."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from roundcaller.model.book import Book
from roundcaller.model.specs import SECTIONS
from roundcaller.packs.check import check_book
from roundcaller.packs.implied import list_choices
from roundcaller.packs.lint import check_names, check_used
from roundcaller.packs.merge import merged
from roundcaller.packs.names import Names, entries_named, own_names, rename_shipped
from roundcaller.packs.percentages import check_percentages
from roundcaller.packs.read import read_pack, read_unchecked
from roundcaller.packs.references import Sections
from roundcaller.packs.upgrade import name_weapons_of_steps
from roundcaller.toml_files import FORMAT, Draft, PackError

_FILES = (
    "core",
    "pahvelorn",
    "talislanta",
    "old-school",
    "bare-hands",
    "more-initiative",
    "conditions",
    "spells",
    "words",
    "traits",
    "sheet-figures",
    "attacks",
    "damage",
    "wounds",
    "abilities",
    "turning",
    "enchantments",
    "spells-bx",
    "spells-acks",
    "spells-basic-fantasy",
    "spells-swords-wizardry",
    "fifth-edition",
)
SHIPPED = tuple(Path(__file__).with_name(f"{name}.toml") for name in _FILES)
# The choices of these entries grow with the procedures and the tests.
_LISTS = (("variants", "procedure"), ("situations", "test"))

__all__ = ["PackError", "books_around", "differences", "load_book", "names_since", "shipped_book", "upgraded_book"]


class _Loaded(NamedTuple):
    """Some packs, merged: as they were written, and as checked and put in their proper form."""

    written: Sections
    checked: Sections
    # This says, for each shipped entry, in which format of pack it first appeared.
    formats: dict[tuple[str, str], int]

    def newer_than(self, format: int) -> Names:
        return {entry for entry, since in self.formats.items() if since > format}

    def without(self, taken: Names) -> "_Loaded":
        """Renames the shipped entries whose names a referee's pack has taken."""
        if not taken:
            return self
        (written, renamed), (checked, _) = rename_shipped(self.written, taken), rename_shipped(self.checked, taken)
        formats = {(entry[0], renamed.get(entry, entry[1])): since for entry, since in self.formats.items()}
        return _Loaded(written, checked, formats)


@cache
def shipped_book() -> Book:
    return _book(_shipped(SHIPPED).checked)


def names_since(format: int) -> set[str]:
    """Returns the names that were first shipped in this format of pack, or in a later one."""
    formats = _shipped(SHIPPED).formats.items()
    return {name for (_, name), since in formats} - {name for (_, name), since in formats if since < format}


def load_book(sources: Iterable[Path | Draft]) -> tuple[Book, list[str]]:
    """Returns the shipped rules with each pack on top in turn, and what is wrong with any that had to be left out."""
    loaded, _, problems = _load(sources)
    return _book(loaded.checked), problems


def books_around(earlier: Iterable[Path], draft: Draft) -> tuple[Book, Book]:
    """Returns the rules that the draft builds on, and the rules with it. Raises PackError if it has a mistake.

    In both, a shipped entry whose name the draft has taken goes by its new name.
    """
    loaded, shipped, _ = _load(earlier)
    after, _ = _with_pack(loaded, shipped, draft)
    taken = after.checked["renamed"].keys() - loaded.checked["renamed"].keys()
    before = loaded.without(entries_named(taken))
    return _book(before.checked), _book(after.checked)


def _load(sources: Iterable[Path | Draft]) -> tuple[_Loaded, _Loaded, list[str]]:
    loaded = shipped = _shipped(SHIPPED)
    problems = []
    for source in sources:
        try:
            loaded, shipped = _with_pack(loaded, shipped, source)
        except PackError as fault:
            problems.append(f"{source.name}: {fault}")
    return loaded, shipped, problems


def upgraded_book(id: str, text: bytes) -> Book:
    """Reads a stored book, and adds every entry that has been shipped since. What the book had stays as it was."""
    return _upgraded(id, text, SHIPPED)


@lru_cache(maxsize=8)
def _upgraded(id: str, text: bytes, paths: tuple[Path, ...]) -> Book:
    stored, shipped = msgspec.json.decode(text), _shipped(paths)
    taken = own_names(stored, shipped.newer_than(stored.get("format", 1)), whole=True)
    newest = shipped.without(taken | entries_named(stored.get("renamed", ()))).checked
    name_weapons_of_steps(stored, newest)
    sections = merged(newest, {**stored, "tables": {}}) | {"tables": newest["tables"] | stored["tables"]}
    list_choices(sections)
    return _book(sections, id)


def differences(before: Book, after: Book) -> list[str]:
    """Says what a pack did, so that its author can see whether each entry was taken as a change or as a new one."""
    taken = {key: name for key, name in after.renamed.items() if key not in before.renamed}
    if taken:
        before = _book(rename_shipped(msgspec.json.decode(before.text), entries_named(taken))[0])
    lines = []
    for section in SECTIONS:
        old = getattr(before, section)
        for name, entry in getattr(after, section).items():
            if old.get(name) != entry and (section, name) not in _LISTS:
                lines.append(f"  changes {section}.{name}" if name in old else f"  adds {section}.{name}")
    lines += [f"  changes words.{group}" for group, words in after.words.items() if before.words.get(group) != words]
    advice = f"To change the shipped one instead, put format = {FORMAT} on the pack's first line."
    return lines + [
        f"  has its own {key}, so the shipped one is called {name}. {advice}" for key, name in taken.items()
    ]


def _book(sections: Sections, id: str | None = None) -> Book:
    return Book(msgspec.json.encode({**sections, "format": FORMAT}), id)


def _with_pack(loaded: _Loaded, shipped: _Loaded, source: Path | Draft) -> tuple[_Loaded, _Loaded]:
    pack, percentages = read_pack(source)
    format = pack.get("format", 1)
    taken = own_names(pack, loaded.newer_than(format))
    loaded, shipped = loaded.without(taken), shipped.without(taken)
    check_names(pack, loaded.checked, shipped.checked, loaded.newer_than(format))
    name_weapons_of_steps(pack, shipped.checked)
    written = merged(loaded.written, pack)
    checked = check_book(written, shipped.checked)
    check_used(checked, loaded.checked)
    check_percentages(checked, shipped.checked, percentages)
    return _Loaded(written, checked, loaded.formats), shipped


@cache
def _shipped(paths: tuple[Path, ...]) -> _Loaded:
    written: Sections = {section: {} for section in (*SECTIONS, "words", "renamed")}
    formats: dict[tuple[str, str], int] = {}
    for pack, _ in map(read_unchecked, paths):
        written = merged(written, pack)
        formats = {
            (section, name): pack.get("format", 1) for section in SECTIONS for name in written[section]
        } | formats
    return _Loaded(written, check_book(written, None), formats)
