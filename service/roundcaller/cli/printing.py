"""Prints orders and rolls. Names come from users, so nothing is read as markup or as an escape code."""

import re
from collections import Counter

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table

from roundcaller.model.outcomes import Line, Roll
from roundcaller.model.round import InitiativeEntry
from roundcaller.protocol.record import NamedEntry

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_WIDER_THAN_ANY_ROW = 2000


def plain(text: str) -> str:
    return _CONTROL.sub(" ", text)


def console(width: int | None = None) -> Console:
    return Console(width=width, markup=False, emoji=False, highlight=False)


def breakdown(roll: Roll | InitiativeEntry) -> str:
    """Returns a roll or a row of the order as `1d20 [14] -3 (Plate, unskilled) = 11`."""
    dice, roll_off = (roll.dice, ()) if isinstance(roll, Roll) else ("", roll.roll_off)
    faces = [dice, f"[{', '.join(map(str, roll.faces))}]", "entered" if roll.entered else ""] if roll.faces else []
    steps = [f"{modifier.value:+} ({modifier.label})" for modifier in roll.modifiers]
    summed = " ".join(filter(None, [*faces, *steps, f"= {roll.total}"]))
    if not isinstance(roll, Roll):
        summed = summed if faces or steps else "no die"
        summed = f"{summed}, and no turn" if roll.no_turn else summed
    return f"{summed}, roll-off {' then '.join(map(str, roll_off))}" if roll_off else summed


def order_rows(order: list[NamedEntry]) -> list[list[str]]:
    """Returns one row for all who share a turn and a breakdown."""
    rows: dict[tuple[int, int, str], Counter[str]] = {}
    for entry in order:
        rows.setdefault((entry.turn, entry.total, breakdown(entry)), Counter())[entry.name] += 1
    return [
        [str(total), ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in names.items()), why]
        for (_, total, why), names in rows.items()
    ]


def print_table(headings: list[str], rows: list[list[str]], *, fold: bool = True) -> None:
    """With `fold`, a cell that is too wide for the terminal goes on in the next line."""
    table = Table(box=SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    console(None if fold else _WIDER_THAN_ANY_ROW).print(table)


def line_text(line: Line) -> str:
    return f"{line.text}  {breakdown(line.roll)}" if line.roll else line.text
