"""Orders and rolls as terminal text. Names come from users, so nothing is read as markup or as an escape code."""

import re
from collections import Counter

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table

from roundcaller.core.facts import Json

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    return _CONTROL.sub(" ", text)


def console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def breakdown(roll: Json) -> str:
    """`1d20 [14] -3 (Plate, unskilled) = 11`, for a roll or a row of the order."""
    shown = f"{roll.get('dice', '')} [{', '.join(map(str, roll['faces']))}]".lstrip()
    faces = shown + " entered" * roll.get("entered", False) if roll["faces"] else ""
    steps = [f"{modifier['value']:+} ({modifier['label']})" for modifier in roll["modifiers"]]
    roll_off = f", roll-off {' then '.join(map(str, roll['roll_off']))}" if roll.get("roll_off") else ""
    return " ".join(filter(None, [faces, *steps, f"= {roll['total']}"])) + roll_off


def order_rows(order: list[Json]) -> list[list[str]]:
    """One row for those who share a turn and a breakdown."""
    rows: dict[tuple[int, int, str], Counter[str]] = {}
    for row in order:
        rows.setdefault((row["turn"], row["total"], breakdown(row)), Counter())[row["name"]] += 1
    return [
        [str(total), ", ".join(name + f" ×{count}" * (count > 1) for name, count in names.items()), why]
        for (_, total, why), names in rows.items()
    ]


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    table = Table(box=SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    console().print(table)


def line_text(line: Json) -> str:
    return f"{line['text']}  {breakdown(line['roll'])}" if "roll" in line else str(line["text"])
