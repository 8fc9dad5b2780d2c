"""The fields of an actor or an item, which may hold anything at all."""

import re
from functools import lru_cache
from typing import Any

from roundcaller.model.base import Json
from roundcaller.model.values import slug, whole_number

LONGEST_TEXT = 200
_MOST_TAGS = 50
_STEP = re.compile(r"\[[^]]*]|[^.[]+")


def listed(one_or_more: Any) -> list[Any]:
    return one_or_more if isinstance(one_or_more, list) else [one_or_more]


def dig(document: object, path: str) -> object:
    """The value at `path`, or None. In a list, `[level]` is the row for the document's level and `[x]` has key x."""
    node = document
    for step in _steps(path):
        if isinstance(node, dict):
            node = node.get(step)
        elif not isinstance(node, list) or not node:
            return None
        elif step == "[level]":
            level = number(dig(document, "system.level")) or 1
            node = node[min(max(level, 1), len(node)) - 1]
        elif step.startswith("["):
            node = next((row for row in node if dig(row, "key") == step[1:-1]), None)
        else:
            index = number(step)
            node = node[index] if index is not None and 0 <= index < len(node) else None
    return node


@lru_cache(maxsize=1024)
def _steps(path: str) -> list[str]:
    return _STEP.findall(path)


def text(raw: object) -> str:
    """A field as one short line. Empty for a null, a list or a table."""
    if isinstance(raw, int) and raw.bit_length() > 64:  # str() refuses the longest
        return "a huge number"
    if isinstance(raw, str | int | float):
        return " ".join(str(raw)[:LONGEST_TEXT].split())
    return ""


def number(raw: object) -> int | None:
    return whole_number(text(raw))


def quoted(raw: object) -> str:
    return f"“{text(raw)[:60]}”"


def mentions(raw: object, *phrases: str) -> bool:
    """Whether the text has any of these as whole words, in any case."""
    words = f"-{slug(text(raw))}-"
    return any(f"-{phrase}-" in words for phrase in phrases)


def meets(document: Json, condition: Json | None) -> bool:
    """Whether every path in `condition` holds what it asks for. A condition that the map leaves out is not met."""
    return condition is not None and all(_holds(dig(document, path), wanted) for path, wanted in condition.items())


def _holds(raw: object, wanted: bool | str | list[str]) -> bool:
    if isinstance(wanted, bool):
        return wanted != (text(raw).lower() in ("", "0", "0.0", "false", "no", "off"))
    tags = [tag.get("value") if isinstance(tag, dict) else tag for tag in listed(raw)[:_MOST_TAGS]]
    return any(mentions(tag, *map(slug, listed(wanted))) for tag in tags)
