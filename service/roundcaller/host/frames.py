"""From the text of a frame to a valid command, and from a refusal to an error frame."""

from functools import cache, lru_cache
from typing import Any

import orjson
from jsonschema.protocols import Validator

from roundcaller import schema
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Json

PROTOCOL = 1
MAX_FRAME = 1024 * 1024
MAX_DEPTH = 64  # orjson reads more levels than it can write back, or than Python can quote in a message
_SENDER = ("encounter", "user")


@cache
def _validator(kind: str) -> Validator:
    """One validator a type of frame: trying the schema's `oneOf` instead costs several times as much."""
    definitions = schema.document("client")["$defs"]
    if kind in ("hello", "command"):
        return schema.validator(definitions[kind])
    envelope = definitions["command"]
    if kind == "sender":
        return schema.validator({"properties": {key: envelope["properties"][key] for key in _SENDER}})
    args = definitions[f"args.{kind}"]
    return schema.validator(
        envelope
        | {
            "required": envelope["required"] + ["args"] * ("required" in args),
            "properties": envelope["properties"] | dict.fromkeys(("type", *_SENDER), True) | {"args": args},
        }
    )


def parse(data: bytes) -> Json:
    try:
        frame = orjson.loads(data)
    except orjson.JSONDecodeError as fault:
        raise Refusal("invalid", f"The frame is not JSON: {fault.msg}.") from None
    if not isinstance(frame, dict):
        raise Refusal("invalid", "The frame must be a JSON object.")
    return frame


def _too_deep(frame: Json) -> bool:
    level: list[Any] = [frame]
    for _ in range(MAX_DEPTH):
        inside = (value for node in level for value in (node.values() if type(node) is dict else node))
        if not (level := [value for value in inside if type(value) in (dict, list)]):
            return False
    return True


def check_hello(frame: Json) -> None:
    if frame.get("type") == "hello" and frame.get("protocol", PROTOCOL) != PROTOCOL:
        raise Refusal("unsupported_protocol", f"This service speaks protocol {PROTOCOL}.")
    if _too_deep(frame) or schema.first_error(_validator("hello"), frame):
        raise Refusal("unauthorized", "The first frame must be a hello with a protocol and a token.")


def check_command(frame: Json) -> None:
    if _too_deep(frame):
        raise Refusal("too_large", f"A frame, with any sheet in it, may be nested at most {MAX_DEPTH} levels deep.")
    known = frame.get("type") in schema.document("client")["$defs"]["command"]["properties"]["type"]["enum"]
    _check(frame["type"] if known else "command", frame)
    _check_sender(orjson.dumps({key: frame[key] for key in _SENDER}).decode())


@lru_cache(maxsize=4096)
def _check_sender(sender: str) -> None:
    """It is the same in frame after frame, and nearly half of the work. Only what passes is remembered."""
    _check("sender", orjson.loads(sender))


def _check(kind: str, value: Json) -> None:
    if error := schema.first_error(_validator(kind), value):
        too_many = error.validator in ("maxItems", "maxProperties")
        raise Refusal("too_large" if too_many else "invalid", schema.explain(error))


def error(refusal: Refusal, frame: Json) -> bytes:
    frame_id = frame.get("id")
    reply: Json = {
        "type": "error",
        "id": frame_id if isinstance(frame_id, str) and len(frame_id) <= 128 else None,
        "code": refusal.code,
        "message": refusal.message,
    }
    if refusal.rule:
        reply["rule"] = refusal.rule
    if refusal.overridable:
        reply["overridable"] = True
    return orjson.dumps(reply)
