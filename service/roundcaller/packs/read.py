"""From a file, as an editor saved it, to a pack that fits the schema."""

import tomllib
from pathlib import Path
from typing import Any

from roundcaller import schema
from roundcaller.core.facts import Json, whole_number
from roundcaller.packs.check import PackError

MAX_BYTES = 256 * 1024
_PROSE = {"title", "credit", "label", "hint", "choices", "also_called"}
_MAX_DEPTH = 8


def read_pack(path: Path) -> Json:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise PackError(f"a pack may be at most {MAX_BYTES // 1024} KiB.")
        pack: Json = _tidy(tomllib.loads(path.read_text(encoding="utf-8-sig")), ())
    except OSError as fault:
        raise PackError(f"cannot be read: {fault.strerror}.") from None
    except UnicodeDecodeError:
        raise PackError("is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
    except (ValueError, RecursionError) as fault:
        raise PackError(f"is not valid TOML: {fault}. Check the quotes and brackets there.") from None
    if error := schema.first_error(schema.validator(schema.document("pack")), pack):
        raise PackError(schema.explain(error))
    return pack


def _tidy(node: Any, path: tuple[str, ...]) -> Any:
    """Names lose their case and padding, and `"-3"` or `"True"` in quotes become what they say. Prose is kept."""
    if len(path) > _MAX_DEPTH:
        raise PackError(f"{'.'.join(path)}: is nested too deeply.")
    if isinstance(node, list):
        return [_tidy(item, (*path, str(index))) for index, item in enumerate(node)]
    if isinstance(node, dict):
        tidied = {}
        for key, value in node.items():
            name = key.strip().lower().replace("−", "-")
            if name in tidied:
                raise PackError(f"{'.'.join((*path, name))}: is given twice, in different spellings. Remove one.")
            tidied[name] = _tidy(value, (*path, name))
        return tidied
    if path[0] != "tables" and _PROSE.intersection(path[2:4] or path):
        return node.strip() if isinstance(node, str) else node
    if isinstance(node, str | float) and (number := whole_number(node)) is not None:
        return number
    if isinstance(node, str):
        word = node.strip().lower()
        return {"true": True, "false": False}.get(word, word)
    return node
