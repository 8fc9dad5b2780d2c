"""A quick yes for a valid frame. jsonschema costs about as much as deciding a command, so it sees only the rest."""

import re
from collections.abc import Callable
from typing import Any

from roundcaller.core.facts import Json

Check = Callable[[Any], object]

_TYPES: dict[str, list[type]] = {
    "object": [dict],
    "array": [list],
    "string": [str],
    "integer": [int],
    "number": [int, float],
    "boolean": [bool],
    "null": [type(None)],
}


def precheck(schema: Json | bool) -> Check:
    """Passes nothing that the schema refuses. A keyword that is unknown here passes nothing at all."""
    if isinstance(schema, bool):
        return lambda value: schema
    names = schema.get("type", list(_TYPES))
    checks: dict[type, list[Check]] = {
        kind: [] for name in ([names] if isinstance(names, str) else names) for kind in _TYPES[name]
    }
    keywords = schema.keys() - {"type", "title", "description"}
    if "properties" in keywords:
        keywords.discard("additionalProperties")  # One pass over the fields serves both.
    for keyword in keywords:
        kinds, check = _keyword(keyword, schema)
        for kind in checks.keys() & (kinds or checks):
            checks[kind].append(check)

    def passes(value: Any) -> bool:
        for check in checks.get(type(value), ()):
            if not check(value):
                return False
        return type(value) in checks

    return passes


def _keyword(keyword: str, schema: Json) -> tuple[list[type], Check]:
    """The types that it applies to (none stands for all), and its check."""
    wanted = schema[keyword]
    sized = str if keyword.endswith("Length") else list if keyword.endswith("Items") else dict
    match keyword:
        case "minLength" | "minItems" | "minProperties":
            return [sized], lambda value: len(value) >= wanted
        case "maxLength" | "maxItems" | "maxProperties":
            return [sized], lambda value: len(value) <= wanted
        case "minimum":
            return [int, float], lambda value: value >= wanted
        case "maximum":
            return [int, float], lambda value: value <= wanted
        case "pattern":
            return [str], re.compile(wanted).search
        case "const":
            return [], lambda value: type(value) is str and value == wanted
        case "enum":
            return [], lambda value: type(value) is str and value in wanted
        case "required":
            return [dict], set(wanted).issubset
        case "items" | "propertyNames":
            each = precheck(wanted)
            return [list if keyword == "items" else dict], lambda value: all(map(each, value))
        case "properties" | "additionalProperties":
            return [dict], _each_field(schema)
    return [], lambda value: False


def _each_field(schema: Json) -> Check:
    known = {name: precheck(field) for name, field in schema.get("properties", {}).items()}
    other = precheck(schema.get("additionalProperties", True))
    return lambda value: all(known.get(name, other)(field) for name, field in value.items())
