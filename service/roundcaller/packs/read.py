"""Reads a file, as an editor saved it, into a pack that fits the schema."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jsonschema import ValidationError

from roundcaller import schema
from roundcaller.model.base import LARGEST, Json
from roundcaller.model.book import band
from roundcaller.model.modifiers import PLACEHOLDER
from roundcaller.model.values import whole_number
from roundcaller.packs.errors import PackError

# A pack may say which format it was written for. Raise this in any release that ships a new name.
FORMAT = 2
MAX_BYTES = 256 * 1024
_PROSE = {"title", "credit", "label", "hint", "choices", "also_called", "results"}
_MAX_DEPTH = 8
_MAX_NAME = 60
# Each pattern matches a line that is not TOML, and gives the fix. The last fits any line.
_SYNTAX_FIXES = {
    r"^\s*```": "Remove the lines of backticks, which belong to the page that this was copied from.",
    r"=\s*[−–]": "Type a minus with the hyphen key.",
    r"^\s*\[?[\w.-]+ +\w": "Names have no spaces: join the words with -. A remark starts with #.",
    "": 'Words, dice and "13+" go in straight quotes; true and false in lower case; { … } on one line.',
}


def read_pack(path: Path) -> Json:
    pack = read_toml(path, "pack", MAX_BYTES, lambda written: _tidy(written, ()))
    check_schema(pack, "pack")
    return pack


def read_toml(path: Path, kind: str, most_bytes: int, tidy: Callable[[Json], Json]) -> Json:
    """Reads a pack or a sheet map, which `kind` names."""
    try:
        if path.stat().st_size > most_bytes:
            raise PackError(f"a {kind} may be at most {most_bytes // 1024} KiB.")
        # Text that is copied from a web page has no-break spaces.
        text = path.read_text(encoding="utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")
    except OSError as fault:
        raise PackError(f"cannot be read: {fault.strerror}.") from None
    except UnicodeDecodeError:
        raise PackError("is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
    try:
        written = tidy(tomllib.loads(text))
    except (ValueError, RecursionError) as fault:
        raise PackError(_syntax(str(fault), text)) from None
    if isinstance(written.get("format"), int) and written["format"] > FORMAT:
        raise PackError(f"format: this Roundcaller reads {kind}s up to format {FORMAT}. Upgrade it to use this one.")
    return written


def check_schema(written: Json, name: str) -> None:
    if error := schema.first_error(schema.validator(schema.document(name)), written):
        raise PackError(schema.explain(error) + _how_to_write(error))


def alternatives(when: Json | list[Json]) -> list[Json]:
    return when if isinstance(when, list) else [when]


def _how_to_write(error: ValidationError) -> str:
    if error.validator != "type":
        return ""
    if error.validator_value == "array":
        return " Put it in [square brackets]."
    return ' Write dice like "1d6".' if error.path[-1] in ("dice", "written_for") else ""


def _syntax(fault: str, text: str) -> str:
    """Explains a syntax error with the line itself and its usual cause, where tomllib gives only a number."""
    found = re.search(r"at line (\d+)", fault)
    line = text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
    twice = re.match("Cannot (declare|overwrite)|Duplicate", fault)
    usual = (fix for sign, fix in _SYNTAX_FIXES.items() if re.search(sign, line))
    fix = "A key or a [heading] may be given only once." if twice else next(usual)
    return f"is not valid TOML: {fault[:200]}: `{line.strip()[:80]}`. {fix}"


def _tidy(node: Any, path: tuple[str, ...]) -> Any:
    """Names lose their case and padding, and `"-3"` or `"True"` in quotes become what they say. Prose is kept."""
    if len(path) > _MAX_DEPTH:
        raise PackError(f"{'.'.join(path)}: is nested too deeply.")
    if isinstance(node, list):
        return [_tidy(item, (*path, str(index))) for index, item in enumerate(node)]
    if isinstance(node, dict):
        tidied = {}
        for key, value in node.items():
            name = _name(key, path)
            if name in tidied:
                raise PackError(f"{'.'.join((*path, name))}: is given twice, in different spellings. Remove one.")
            tidied[name] = _tidy(value, (*path, name))
        return tidied
    if isinstance(node, int) and abs(node) > LARGEST:
        raise PackError(f"{'.'.join(path)}: must be from -{LARGEST} to {LARGEST}.")
    step_label = path[2:3] == ("steps",) and path[4:] == ("label",)
    if path[0] == "words" or step_label or (path[0] != "tables" and _PROSE.intersection(path[2:4] or path)):
        return _prose(node.strip(), path) if isinstance(node, str) else node
    if isinstance(node, str | float) and (number := whole_number(node)) is not None:
        return number
    if isinstance(node, str):
        word = node.strip().lower()
        return {"true": True, "false": False}.get(word, word)
    return node


def _name(key: str, path: tuple[str, ...]) -> str:
    """`4 to 8` and `4–8` are both the row `4-8`."""
    name = " ".join(key.lower().replace("−", "-").split())
    if len(name) > _MAX_NAME:
        raise PackError(f"{'.'.join((*path, name[:_MAX_NAME]))}…: a name may be at most {_MAX_NAME} characters long.")
    if (path[:1] == ("tables",) or path[2:] == ("results",)) and band(name) is not None:
        return re.sub(r" ?or more| \+", "+", re.sub(r"(?<=\d) ?(-|–|to) ?", "-", name))
    return name


def _prose(text: str, path: tuple[str, ...]) -> str:
    """The `{names}` in a modifier's label are names like any other."""
    return PLACEHOLDER.sub(lambda name: f"{{{name[1].strip().lower()}}}", text) if path[0] == "modifiers" else text
