"""Reads the TOML files that referees write, which are packs and sheet maps, and says what is wrong with one."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path

from jsonschema import ValidationError

from roundcaller import schema
from roundcaller.model.base import Json

# A pack may say which format it was written for. Raise this in any release that ships a new name.
FORMAT = 2
# In names shorter than this, one letter makes another word, as with hand and wand.
_SHORT = 5
# Each pattern matches a line that is not TOML, and gives the fix. The last fits any line.
_SYNTAX_FIXES = {
    r"^\s*```": "Remove the lines of backticks, which belong to the page that this was copied from.",
    r"=\s*[−–]": "Type a minus with the hyphen key.",
    r"^\s*\[?[\w.-]+ +\w": "Names have no spaces: join the words with -. A remark starts with #.",
    "": 'Words, dice and "13+" go in straight quotes; true and false in lower case; { … } on one line.',
}


class PackError(Exception):
    pass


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


def one_typo_apart(one: str, other: str) -> bool:
    """Whether a letter was added, dropped or changed, or two were swapped. A digit, as in adnd1e, is never a typo."""
    mine, its = one, other
    while mine and its and mine[0] == its[0]:
        mine, its = mine[1:], its[1:]
    while mine and its and mine[-1] == its[-1]:
        mine, its = mine[:-1], its[:-1]
    if any(letter.isdigit() for letter in mine + its):
        return False
    return (len(mine) <= 2 and mine == its[::-1]) or (len(other) >= _SHORT and len(mine) <= 1 and len(its) <= 1)
