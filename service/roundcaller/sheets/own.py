"""The map that a referee makes in the settings window, by picking a field for each fact."""

import re

from roundcaller.model.base import Json
from roundcaller.model.book import Book
from roundcaller.model.errors import Refusal
from roundcaller.schema import suggest
from roundcaller.sheets.fields import listed

LABEL = "Your own sheet fields"
_KEYS = ("facts", "hit_points")
_PATH = re.compile(r"system(?:\.[^.\[\]\n]{1,64}){1,12}")


def own_map(arg: Json, book: Book) -> Json:
    """`{"facts": {fact: path}, "hit_points": path}` as a map. A path left empty is no choice at all."""
    for key in arg:
        if key not in _KEYS:
            raise Refusal("invalid", f"map: unknown key '{key[:60]}'. {suggest(key, _KEYS)}")
    fields = arg.get("facts") or {}
    if not isinstance(fields, dict):
        raise Refusal("invalid", "map.facts: must be a table of facts, each with a path.")
    for name in fields:
        if name not in book.facts:
            raise Refusal("invalid", f"map.facts: unknown fact '{name[:60]}'. {suggest(name, book.facts)}")
    own: Json = {
        "label": LABEL,
        "facts": {name: _path(path, f"facts.{name}") for name, path in fields.items() if path not in (None, "")},
    }
    if arg.get("hit_points") not in (None, ""):
        own["hit_points"] = {"path": _path(arg["hit_points"], "hit_points")}
    return own


def combine(system_map: Json | None, own: Json | None) -> Json:
    """The referee's fields are tried first. Where one is blank on a sheet, the system's map still answers."""
    base, own = system_map or {"label": LABEL}, own or {}
    facts = base.get("facts", {})
    first = {name: [*listed(sources), *listed(facts.get(name, []))] for name, sources in own.get("facts", {}).items()}
    combined = {**base, "facts": facts | first}
    # The same field keeps the system's floor.
    if "hit_points" in own and own["hit_points"]["path"] != base.get("hit_points", {}).get("path"):
        combined["hit_points"] = own["hit_points"]
    return combined


def _path(raw: object, where: str) -> str:
    if not (isinstance(raw, str) and _PATH.fullmatch(raw.strip())):
        raise Refusal("invalid", f"map.{where}: must be the path of a sheet's field, like system.attributes.SPD.value.")
    return raw.strip()
