"""Loads and checks the maps, and keeps each under the id of its game system."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from roundcaller.model.base import Json
from roundcaller.model.book import Book
from roundcaller.schema import suggest
from roundcaller.sheets.as_typed import tidy
from roundcaller.sheets.catalogue import FACT_SECTIONS, sources_in
from roundcaller.toml_files import PackError, check_schema, one_typo_apart, read_toml, sorted_bands

SHIPPED = Path(__file__).with_name("maps")
MAX_BYTES = 64 * 1024
_ID = re.compile(r"[A-Za-z0-9._-]{1,128}")


def load_systems(paths: Iterable[Path], book: Book | None = None) -> tuple[dict[str, Json], list[str]]:
    """Returns the shipped maps with the referee's on top, and what is wrong with any that had to be left out.

    Given a `book`, it also leaves out a map that names a fact which the book lacks.
    """
    systems = dict(_shipped())
    problems = []
    files: dict[str, Path] = {}
    for path in paths:
        try:
            system = _system_id(path.stem)
            if (other := files.setdefault(system.lower(), path)) != path:
                raise PackError(f"{other.name} is a map of the same system. Remove one.")
            for name, found in _by_id(system, _read(path, book)).items():
                systems[name.lower() if name.lower() in _shipped() else name] = found
        except PackError as fault:
            problems.append(f"{path.name}: {fault}")
    return systems, problems


def in_terms_of(book: Book, system_map: Json) -> Json:
    """From format 2, a map means the shipped fact even where a referee's older pack has taken its name."""
    if system_map.get("format", 1) < 2 or not book.renamed:
        return system_map

    def renamed(section: Json) -> Json:
        tables = (key for key in ("facts", "in_melee", "at_range") if key in section)
        return section | {
            key: {book.shipped("facts", name): sources for name, sources in section[key].items()} for key in tables
        }

    return renamed(system_map) | ({"weapons": renamed(system_map["weapons"])} if "weapons" in system_map else {})


@cache
def _shipped() -> dict[str, Json]:
    """A test checks these, so that the service need not each time it starts."""
    paths = sorted(SHIPPED.glob("*.toml"))
    maps = {path.stem: read_toml(path, "map", MAX_BYTES, tidy) for path in paths}
    return {name: found for system, one in maps.items() for name, found in _by_id(system, one).items()}


def _system_id(stem: str) -> str:
    """Returns the system that a file is named for. It refuses a misspelt name, which would change nothing."""
    name = stem.lower().removesuffix(".toml")
    if name in _shipped():
        return name
    if not _ID.fullmatch(stem):
        raise PackError("name the file after the game system's id, like ose.toml. An id has no spaces or brackets.")
    for system in _shipped():
        if one_typo_apart(name, system):
            raise PackError(f"did you mean {system}.toml? For another system, rename it and list this id under 'also'.")
    return stem[: len(name)]


def _by_id(system: str, system_map: Json) -> dict[str, Json]:
    maps = {system: system_map}
    scope, _, setting = system_map.get("ac_setting", "").partition(".")
    for alias in system_map.get("also", []):
        # A system keeps its settings under whichever id it runs as.
        maps[alias] = system_map | ({"ac_setting": f"{alias}.{setting}"} if scope == system else {})
    return maps


def _read(path: Path, book: Book | None) -> Json:
    system_map = read_toml(path, "map", MAX_BYTES, tidy)
    check_schema(system_map, "system")
    tables = system_map.get("tables", {})
    for name, rows in tables.items():
        sorted_bands(f"tables.{name}", rows)
    for key, _, source in sources_in(in_terms_of(book, system_map) if book else system_map):
        section, _, name = key.rpartition(".")
        if book and section in FACT_SECTIONS and name not in book.facts:
            raise PackError(f"{section}: unknown fact '{name}'. {suggest(name, book.facts)}")
        if "table" in source and source["table"] not in tables:
            raise PackError(f"{key}: unknown table '{source['table']}'. {suggest(source['table'], tables)}")
    for name in system_map.get("statuses", {}):
        if book and name not in book.conditions:
            raise PackError(f"statuses: unknown condition '{name}'. {suggest(name, book.conditions)}")
    if "only_suited" in system_map and "preset" not in system_map:
        raise PackError("only_suited: it would leave no preset. Name one in 'preset'.")
    if "ac_setting" in system_map and "ac_sum" not in system_map:
        raise PackError("ac_setting: it does nothing without 'ac_sum'. Add that, like ac_sum = 19.")
    return system_map
