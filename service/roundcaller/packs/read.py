"""Reads a file, as an editor saved it, into a pack that fits the schema."""

from pathlib import Path
from typing import Any, NamedTuple

from roundcaller.model.base import LARGEST, Json
from roundcaller.model.modifiers import PLACEHOLDER
from roundcaller.model.values import has_percent_sign, number_or_percent
from roundcaller.toml_files import (
    Draft,
    Keys,
    PackError,
    check_schema,
    key_of,
    proper_band,
    read_toml,
    with_proper_keys,
)

MAX_BYTES = 256 * 1024
_PROSE = {
    "title",
    "credit",
    "label",
    "hint",
    "choices",
    "also_called",
    "status",
    "ask",
    "text",
    "says",
    "reverse",
    "reminder",
}
# These sections and keys take dice, or a flat number in their place. A test or a procedure needs a real die.
_FLAT_OR_DICE = {("modifiers", "dice"), ("procedures", "default_dice")}
_MAX_DEPTH = 8
_MAX_NAME = 60


class IsSheetMap(PackError):
    """The file is a sheet map, and not a pack."""


class PackFile(NamedTuple):
    pack: Json
    # These lead to the numbers that were written with a percent sign.
    percentages: list[Keys]


def read_pack(source: Path | Draft) -> PackFile:
    read = read_unchecked(source)
    check_schema(read.pack, "pack")
    return read


def read_unchecked(source: Path | Draft) -> PackFile:
    """Leaves out the schema, which is slow. That suits the shipped packs, since a test checks them."""
    percentages: list[Keys] = []

    def tidy(written: Json) -> Any:
        # Every map has a label at its top, which no pack may have, and paths that lead into a sheet.
        if "label" in map(str.lower, written) and "system." in str(written).lower():
            raise IsSheetMap("is a sheet map, and not a pack. Move it to the folder 'systems', beside 'packs'.")
        return _tidy(written, (), percentages)

    return PackFile(read_toml(source, "pack", MAX_BYTES, tidy), percentages)


def alternatives(when: Json | list[Json]) -> list[Json]:
    return when if isinstance(when, list) else [when]


def _tidy(node: Any, path: Keys, percentages: list[Keys]) -> Any:
    """Names lose their case and padding, and `"-3"` or `"True"` in quotes become what they say. Prose is kept."""
    if len(path) > _MAX_DEPTH:
        raise PackError(f"{key_of(path)}: is nested too deeply.")
    if isinstance(node, list):
        return [_tidy(item, (*path, index), percentages) for index, item in enumerate(node)]
    if isinstance(node, dict):
        named = with_proper_keys(node, path, proper_name)
        return {name: _tidy(value, (*path, name), percentages) for name, value in named.items()}
    if isinstance(node, int) and abs(node) > LARGEST:
        raise PackError(f"{key_of(path)}: must be from -{LARGEST} to {LARGEST}.")
    if _is_prose(path):
        return _prose(node.strip(), path) if isinstance(node, str) else node
    if (number := number_or_percent(node)) is not None:
        if has_percent_sign(node):
            percentages.append(path)
        return str(number) if _takes_dice(path) else number
    if isinstance(node, str):
        word = node.strip().lower()
        return {"true": True, "false": False}.get(word, word)
    return node


def proper_name(key: str, path: Keys) -> str:
    """Returns a key as it is read at `path`."""
    name = " ".join(key.lower().replace("−", "-").split())
    if len(name) > _MAX_NAME:
        raise PackError(f"{key_of((*path, name[:_MAX_NAME]))}…: a name may be at most {_MAX_NAME} characters long.")
    return proper_band(name) if path[:1] == ("tables",) or path[2:] == ("results",) else name


def _key_of_outcome(path: Keys) -> Keys:
    """Returns the rest of a path that leads into an outcome."""
    depth = {("triggers", "then"): 3, ("abilities", "breath"): 3, ("tests", "results"): 4}.get(
        (str(path[0]), str(path[2:3] and path[2]))
    )
    return path[2:] if path[0] == "spells" else path[depth:] if depth else ()


def _takes_dice(path: Keys) -> bool:
    if path[0] == "turning":
        return len(path) == 3
    if (path[0], *path[2:3]) == ("spells", "budget"):
        return len(path) == 5
    return (path[0], *path[2:3]) in _FLAT_OR_DICE or _key_of_outcome(path) in (("damage",), ("heal",))


def _is_prose(path: Keys) -> bool:
    if path[0] == "tests" and path[2:3] == ("results",):
        return path[4:] in ((), ("text",))
    if path[0] == "turning" and path[2:3] == ("columns",):
        return path[4:5] != ("hit_dice",)
    is_step_label = path[2:3] == ("steps",) and path[4:] == ("label",)
    return path[0] == "words" or is_step_label or (path[0] != "tables" and not _PROSE.isdisjoint(path[2:4] or path))


def _prose(text: str, path: Keys) -> str:
    """The `{names}` in a modifier's label are names like any other."""
    return PLACEHOLDER.sub(lambda name: f"{{{name[1].strip().lower()}}}", text) if path[0] == "modifiers" else text
