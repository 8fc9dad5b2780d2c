"""Reads a value as people type it, by its description in a pack."""

import re
from typing import Any

from roundcaller.core.dice import formula
from roundcaller.schema import suggest

Json = dict[str, Any]
Value = int | bool | str
Facts = dict[str, Any]

LARGEST = 1000
_WHOLE = re.compile(r"([+-]?) *(\d{1,9})(?:\.0*)? *%?", re.ASCII)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def slug(text: str) -> str:
    """`Magic User` and `magic_user` are both `magic-user`."""
    return "-".join(re.findall(r"[^\W_]+", text.casefold()))


def whole_number(raw: object) -> int | None:
    """Reads `3`, `" +3 "`, `"−3"`, `3.0` and `"35%"`."""
    found = _WHOLE.fullmatch(str(raw).replace("−", "-").strip())
    return int(found[1] + found[2]) if found else None


def read_value(spec: Json, raw: object) -> Value:
    """`raw` as the fact, situation or variant that `spec` describes. Raises ValueError, with the likely fix."""
    if isinstance(raw, str) and raw in spec.get("choices", ()):
        return raw
    shown = str(raw)[:60]
    if isinstance(raw, str):
        raw = {slug(alias): value for alias, value in spec.get("aliases", {}).items()}.get(slug(raw), raw)
    match spec["type"]:
        case "integer":
            number = whole_number(raw)
            least, most = spec.get("min", -LARGEST), spec.get("max", LARGEST)
            if number is None or not least <= number <= most:
                raise ValueError(f"'{shown}' is not a whole number from {least} to {most}.")
            return number
        case "boolean":
            truth = _TRUTHS.get(str(raw).strip().lower())
            if truth is None:
                raise ValueError(f"'{shown}' is neither true nor false.")
            return truth
        case "dice":
            return str(formula(str(raw)))
        case _:
            word = slug(str(raw))
            for choice in spec["choices"]:
                if slug(choice) == word:
                    return str(choice)
            raise ValueError(f"unknown value '{shown}'. {suggest(word, spec['choices'])}")


def show_value(spec: Json, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(spec.get("choices", {}).get(value, value))
