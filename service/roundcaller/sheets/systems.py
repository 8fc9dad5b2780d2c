"""From files to maps that fit the schema, by the id of their game system."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from roundcaller import schema
from roundcaller.model.base import Json
from roundcaller.model.book import Book
from roundcaller.sheets.catalogue import sources_in

SHIPPED = Path(__file__).with_name("maps")
MAX_BYTES = 64 * 1024


class MapError(Exception):
    """Names the key at fault and the likely fix."""


def load_systems(paths: Iterable[Path], book: Book | None = None) -> tuple[dict[str, Json], list[str]]:
    """The shipped maps with the referee's on top, and what is wrong with those that had to be left out.

    Given a `book`, a map that names a fact which is not in it is left out too.
    """
    systems = dict(_shipped())
    problems = []
    for path in paths:
        try:
            systems |= _by_id(path, book)
        except MapError as fault:
            problems.append(f"{path.name}: {fault}")
    return systems, problems


@cache
def _shipped() -> dict[str, Json]:
    return {name: found for path in sorted(SHIPPED.glob("*.toml")) for name, found in _by_id(path, None).items()}


def _by_id(path: Path, book: Book | None) -> dict[str, Json]:
    system_map = _parsed(path)
    _check(system_map, book)
    maps = {path.stem: system_map}
    scope, _, setting = system_map.get("ac_setting", "").partition(".")
    for alias in system_map.get("also", []):
        # A system keeps its settings under whichever id it runs as.
        maps[alias] = system_map | ({"ac_setting": f"{alias}.{setting}"} if scope == path.stem else {})
    return maps


def _parsed(path: Path) -> Json:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise MapError(f"a map may be at most {MAX_BYTES // 1024} KiB.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as fault:
        raise MapError(f"cannot be read: {fault.strerror}.") from None
    except UnicodeDecodeError:
        raise MapError("is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
    except (ValueError, RecursionError) as fault:
        raise MapError(f"is not valid TOML: {fault}. Check the quotes and brackets there.") from None


def _check(system_map: Json, book: Book | None) -> None:
    if error := schema.first_error(schema.validator(schema.document("system")), system_map):
        raise MapError(schema.explain(error))
    tables = system_map.get("tables", {})
    for key, _, source in sources_in(system_map):
        section, _, name = key.rpartition(".")
        if book and section != "armor" and name not in book.facts:
            raise MapError(f"{section}: unknown fact '{name}'. {schema.suggest(name, book.facts)}")
        if "table" in source and source["table"] not in tables:
            raise MapError(f"{key}: unknown table '{source['table']}'. {schema.suggest(source['table'], tables)}")
