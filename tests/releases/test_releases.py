"""A program written against a release keeps working in every later one."""

from functools import cache

import orjson
import pytest

from roundcaller import schema
from tests.releases import recording

RECORDINGS = sorted(recording.HERE.glob("*/*.jsonl"))
FROZEN_SCHEMAS = sorted(recording.HERE.glob("*/*.schema.json"))
LOWER_LIMITS = ("minimum", "minLength", "minItems", "minProperties")
UPPER_LIMITS = ("maximum", "maxLength", "maxItems", "maxProperties")


def named(path):
    return f"{path.parent.name}/{path.name}"


@cache
def known_keys(folder):
    return recording.keys_in([recording.read(path) for path in folder.glob("*.jsonl")])


@cache
def frozen(path):
    return schema.inlined(orjson.loads(path.read_bytes()))


@pytest.mark.parametrize("path", RECORDINGS, ids=named)
def test_a_recorded_fight_gets_the_same_answers(path):
    steps, definitions = recording.read(path), frozen(path.with_name("server.schema.json"))["$defs"]
    for number, ((frame, _, answer), reply) in enumerate(zip(steps, recording.play(steps), strict=True)):
        assert recording.only(known_keys(path.parent), recording.promised(reply)) == answer, (number, frame)
        if number % 10 == 0:
            schema.validator(definitions[reply["type"]]).validate(reply)


def listed(value):
    return set(value) if isinstance(value, list) else {value}


def narrowed(old, new, where):
    """Yields each place where the new schema refuses a value that the old one accepts."""
    if old is False or new is True:
        return
    for key, was in old.items():
        if key in ("properties", "$defs"):
            for name in was:
                if name in new.get(key, {}):
                    yield from narrowed(was[name], new[key][name], f"{where}.{name}")
                elif key == "properties":
                    yield f"{where}.{name} is gone"
        elif key in ("items", "additionalProperties", "propertyNames"):
            yield from narrowed(was, new.get(key, True), f"{where}.{key}")
    if "enum" in old:
        yield from (f"{where} refuses {value}" for value in old["enum"] if not schema.validator(new).is_valid(value))
        return
    for key, now in new.items():
        was = old.get(key)
        if (
            (key == "required" and not set(now) <= set(was or ()))
            or key == "enum"
            or (key == "type" and not listed(was) <= listed(now))
            or (key == "pattern" and was != now)
            or (key in LOWER_LIMITS and (was is None or now > was))
            or (key in UPPER_LIMITS and (was is None or now < was))
        ):
            yield f"{where}: {key} was {was}, and is {now}"


def dropped(old, new, where):
    """Yields each place where the new schema no longer promises what the old one did."""
    for name in set(old.get("required", ())) - set(new.get("required", ())):
        yield f"{where}.{name} is no longer required"
    if "type" in old and "type" in new and not listed(new["type"]) <= listed(old["type"]):
        yield f"{where} was {old['type']}, and is {new['type']}"
    for name, was in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from dropped(was, new["properties"][name], f"{where}.{name}")
        else:
            yield f"{where}.{name} is gone"
    for key in ("items", "additionalProperties"):
        if key in old:
            yield from dropped(old[key], new.get(key, {}), where)


@pytest.mark.parametrize("path", FROZEN_SCHEMAS, ids=named)
def test_the_schemas_change_only_by_addition(path):
    name = path.name.partition(".")[0]
    old, new = frozen(path), schema.document(name)
    if name == "server":
        faults = [fault for key, was in old["$defs"].items() for fault in dropped(was, new["$defs"].get(key, {}), key)]
    else:
        faults = list(narrowed(old, new, name))
    if name == "client":
        faults += [key for key in old["$defs"].keys() - new["$defs"].keys() if key.startswith("args.")]
    assert faults == []
