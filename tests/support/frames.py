"""Every frame that a test receives is checked against the published schema."""

from functools import cache

from roundcaller import schema


@cache
def _validator(kind):
    return schema.validator(schema.document("server")["$defs"][kind])


def checked(frame):
    _validator(frame["type"]).validate(frame)
    for audience in ("referee", "public") if frame["type"] == "result" else ():
        part = frame[audience]
        for roll in [line["roll"] for line in part["lines"] if "roll" in line] + part["view"]["order"]:
            if "modifiers" in roll:
                assert roll["total"] == sum(roll["faces"]) + sum(m["value"] for m in roll["modifiers"]), roll
    return frame
