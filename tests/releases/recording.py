"""Recordings of what a release answered, and the part of an answer that the protocol promises.

A recording is a file of JSON lines. Each holds a frame, the dice that the service rolled for it, and how the
answer differs from the one before.
"""

from collections import defaultdict
from pathlib import Path

import orjson

from tests.support.fight import Fight

HERE = Path(__file__).parent
GONE = "(gone)"
# The protocol leaves wording, and the make-up of these values, free to change.
FREE = {"text", "label", "message", "confirm", "note", "undo", "warnings", "expect", "book", "reverses"}
# A later release may add commands and kinds of line. `only` cannot tell these from what 0.1.0 had.
ADDED_COMMANDS = {"morale"}
ADDED_LINES = {"sums_up"}


def promised(value, key=None):
    """An answer without the values that may change. Whether such a value is there at all still counts."""
    if key in FREE:
        return bool(value)
    if key == "offers":
        return {offer["command"]: promised(offer) for offer in value if offer["command"] not in ADDED_COMMANDS}
    if key == "lines":
        return [promised(line) for line in value if not line.keys() & ADDED_LINES]
    if key == "marks":
        return sorted(value)
    if key == "effects":
        return [promised(effect | {"id": True}) for effect in value]
    if isinstance(value, dict):
        return {name: promised(inner, name) for name, inner in value.items()}
    return [promised(inner) for inner in value] if isinstance(value, list) else value


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list | tuple) else set()


def only(keys, value):
    """A later release may add keys, and a client ignores those that it does not know."""
    if isinstance(value, dict):
        return {name: only(keys, inner) for name, inner in value.items() if name in keys}
    return [only(keys, inner) for inner in value] if isinstance(value, list) else value


def difference(old, new):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    changed = {key: difference(old.get(key), value) for key, value in new.items() if old.get(key, GONE) != value}
    return changed | dict.fromkeys(sorted(old.keys() - new.keys()), GONE)


def patched(old, change):
    if not (isinstance(old, dict) and isinstance(change, dict)):
        return change
    merged = old | {key: patched(old.get(key), value) for key, value in change.items()}
    return {key: value for key, value in merged.items() if value != GONE}


def read(path):
    """Returns each step as its frame, its dice and its whole answer."""
    steps, last = [], defaultdict(dict)
    for kind, frame, dice, change in map(orjson.loads, path.read_bytes().splitlines()):
        last[kind] = patched(last[kind], change)
        steps.append((frame, dice, last[kind]))
    return steps


def write(path, steps):
    lines, last = [], defaultdict(dict)
    for frame, dice, answer in steps:
        kind = answer["type"]
        lines.append(orjson.dumps([kind, frame, dice, difference(last[kind], answer)]) + b"\n")
        last[kind] = answer
    path.write_bytes(b"".join(lines))


def play(steps):
    """Sends the recorded frames to today's code, with the recorded dice, and yields each reply."""
    fight = Fight("pahvelorn")
    unrecorded = fight.table.source
    for frame, dice, _ in steps:
        faces = {int(sides): iter(rolled) for sides, rolled in dice.items()}
        fight.table.source = lambda sides, faces=faces: next(faces.get(sides, iter(())), 0) or unrecorded(sides)
        yield fight.send(frame)
