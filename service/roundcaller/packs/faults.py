"""What is wrong with a pack, in words that name the key and the likely fix."""

from typing import Any

from roundcaller.core.facts import Json, read_value
from roundcaller.schema import suggest

Sections = dict[str, dict[str, Json]]


class PackError(Exception):
    pass


def known(key: str, name: str, among: dict[str, Json], kind: str) -> Json:
    if name not in among:
        raise PackError(f"{key}: there is no {kind} '{name}'. {suggest(name, among)}")
    return among[name]


def value(key: str, spec: Json, raw: object) -> Any:
    try:
        return read_value(spec, raw)
    except ValueError as fault:
        raise PackError(f"{key}: {fault}") from None
