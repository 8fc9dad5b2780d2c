"""Writes the table of commands in `docs/protocol.md`."""

import re

from roundcaller.generate.json_schema import description
from roundcaller.generate.schemas import arguments
from roundcaller.protocol.commands import Command
from roundcaller.registry import COMMANDS

_HEADER = "| Command | Arguments | Effect |\n| --- | --- | --- |\n"
_REFEREE = "†"


def with_command_table(page: str) -> str:
    table = _HEADER + "".join(map(_row, COMMANDS.values()))
    return re.sub(re.escape(_HEADER) + r"(?:\|.*\n)*", lambda _: table, page)


def _row(command: Command) -> str:
    schema = arguments(command)

    def argument(name: str) -> str:
        shown = f"`{name}`" if name in schema.get("required", ()) else f"`{name}?`"
        return shown + _REFEREE if name in command.forms and command.forms[name].referee else shown

    name = f"`{command.name}`" + (_REFEREE if command.referee else "")
    effect = ("Query. " if command.query else "") + description(command.run)["description"]
    return f"| {name} | {', '.join(map(argument, schema['properties']))} | {effect} |\n"
