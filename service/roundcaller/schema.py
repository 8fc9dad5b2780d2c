"""Validates against the files in `schemas/`, and puts the complaints in plain words."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Any

import msgspec
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.protocols import Validator
from referencing import Registry

from roundcaller.files import SCHEMAS

# The standard lets 1.0 pass as an integer, and a float must not reach a total.
_Strict = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int),
)
_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list",
    "object": "a table of keys",
}


@cache
def document(name: str) -> dict[str, Any]:
    """Reads `schemas/<name>.schema.json`."""
    return inlined(msgspec.json.decode((SCHEMAS / f"{name}.schema.json").read_bytes()))


def inlined(source: dict[str, Any]) -> dict[str, Any]:
    """Writes out each `$ref`, because following one costs more than the check itself."""

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inline(source["$defs"][node["$ref"].removeprefix("#/$defs/")])
        return {key: inline(value) for key, value in node.items()}

    return dict(inline(source))


def validator(schema: dict[str, Any]) -> Validator:
    # With no registry of its own, jsonschema would fetch an unknown `$ref` from the network.
    checker: Validator = _Strict(schema, registry=Registry())
    return checker


def first_error(checker: Validator, value: Any) -> ValidationError | None:
    return next(iter(checker.iter_errors(value)), None)


def explain(error: ValidationError) -> str:
    """Names the field and the likely fix. jsonschema's own messages quote the whole value, which may be a token."""
    return f"{path_of(error)}: {fault_in(error)}" if error.absolute_path else fault_in(error)


def path_of(error: ValidationError) -> str:
    return ".".join(str(step)[:60] for step in error.absolute_path)


def suggest(word: object, known: Iterable[object]) -> str:
    """Returns a sentence that offers the nearest known name, or else lists them."""
    names = [str(name) for name in known]
    if near := get_close_matches(str(word)[:60].lower(), names, n=1):
        return f"Did you mean '{near[0]}'?"
    return f"Use one of: {', '.join(names)}." if names else "None is defined."


def fault_in(error: ValidationError) -> str:
    wanted: Any = error.validator_value
    value: Any = error.instance
    schema: Any = error.schema
    match error.validator:
        case "additionalProperties":
            known = schema.get("properties", {})
            unknown = next(key for key in value if key not in known)
            return f"unknown key '{unknown[:60]}'. {suggest(unknown, known)}"
        case "required":
            return f"'{next(key for key in wanted if key not in value)}' is missing."
        case "enum":
            return f"unknown value '{str(value)[:60]}'. {suggest(value, wanted)}"
        case "type":
            kinds = [wanted] if isinstance(wanted, str) else wanted
            return f"must be {' or '.join(_KINDS.get(kind, kind) for kind in kinds)}."
        case "minimum" | "maximum":
            return f"must be at {'least' if error.validator == 'minimum' else 'most'} {wanted}."
        case "maxLength":
            return f"must be at most {wanted} characters long."
        case "maxItems" | "maxProperties":
            return f"must have at most {wanted} entries."
        case "minLength" | "minItems" | "minProperties":
            return "must not be empty."
        case "pattern" if "propertyNames" in error.schema_path:
            return f"'{value[:60]}' must be {schema.get('title', wanted)}."
        case _:
            return f"must be {schema.get('title', wanted)}."
