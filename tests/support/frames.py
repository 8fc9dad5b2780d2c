"""Every frame that a test receives is checked against the published schema."""

import re
from functools import cache

import jsonschema_rs
import orjson
from jsonschema import Draft202012Validator, validators

from roundcaller.files import SCHEMAS

# The standard lets 1.0 pass as an integer, and a float must not reach a total.
_Strict = validators.extend(
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int),
)
_WHOLE_FLOATS = (re.compile(rb"\.0[,\]}]"), re.compile(rb"e\+?\d+[,\]}]"))


@cache
def _validators(kind):
    definitions = orjson.loads((SCHEMAS / "server.schema.json").read_bytes())["$defs"]
    assert kind in definitions, kind
    schema = {"$defs": definitions, "$ref": f"#/$defs/{kind}"}
    return jsonschema_rs.Draft202012Validator(schema), _Strict(schema)


def _validate(frame):
    """The fast validator passes most frames. The strict one judges the rest, and any that may hold a whole float."""
    fast, strict = _validators(frame["type"])
    text = orjson.dumps(frame)
    if not fast.is_valid(frame) or any(pattern.search(text) for pattern in _WHOLE_FLOATS):
        strict.validate(frame)


def checked(frame):
    _validate(frame)
    for audience in ("referee", "public") if frame["type"] == "result" else ():
        part = frame[audience]
        for roll in [line["roll"] for line in part["lines"] if "roll" in line] + part["view"]["order"]:
            if "modifiers" in roll:
                assert roll["total"] == sum(roll["faces"]) + sum(m["value"] for m in roll["modifiers"]), roll
    return frame
