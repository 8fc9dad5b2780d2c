"""Writes JSON Schema definitions as TypeScript declarations, against which the module is type-checked."""

import json

from roundcaller.model.base import Json

_TYPES = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def declarations(definitions: dict[str, Json]) -> str:
    lines = ["// Written by scripts/generate. Change the Python declarations, and not this file."]
    lines.append("declare namespace Protocol {")
    for name, schema in definitions.items():
        lines += [*_comment(schema, "  "), f"  interface {_capitalized(name)} {_object(schema, '  ')}"]
    return "\n".join([*lines, "}\n"])


def _capitalized(name: str) -> str:
    return name[0].upper() + name[1:]


def _comment(schema: Json, indent: str) -> list[str]:
    return [f"{indent}/** {schema['description']} */"] if "description" in schema else []


def _object(schema: Json, indent: str) -> str:
    if "properties" not in schema:
        return f"Record<string, {_type(schema.get('additionalProperties', {}), indent)}>"
    lines, inner = ["{"], indent + "  "
    for name, field in schema["properties"].items():
        optional = "" if name in schema.get("required", ()) else "?"
        lines += [*_comment(field, inner), f"{inner}{name}{optional}: {_type(field, inner)};"]
    return "\n".join([*lines, indent + "}"])


def _type(schema: Json, indent: str) -> str:
    if "$ref" in schema:
        return _capitalized(schema["$ref"].rpartition("/")[2])
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))

    def named(kind: str) -> str:
        if kind == "array":
            item = _type(schema["items"], indent)
            return f"({item})[]" if "|" in item else f"{item}[]"
        return _object(schema, indent) if kind == "object" else _TYPES[kind]

    kinds = schema.get("type", [])
    return " | ".join(map(named, [kinds] if isinstance(kinds, str) else kinds)) or "unknown"
