"""`roundcaller log`: the record of a fight as text, Markdown or JSON Lines."""

import re
from datetime import datetime
from enum import StrEnum

import orjson
from typer import echo

from roundcaller.cli.printing import console, line_text, order_rows, plain, print_table
from roundcaller.core.facts import Json
from roundcaller.core.journal import Entry
from roundcaller.host.record import fight_record


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    jsonl = "jsonl"


def print_fights(fights: list[Json], form: Format) -> None:
    if form is Format.jsonl:
        _json_lines(fights)
        return
    rows = [
        [
            one["id"],
            f"{datetime.fromtimestamp(one['opened']):%Y-%m-%d %H:%M}",
            "ended" if one["ended"] else "open",
            one["title"],
        ]
        for one in fights
    ]
    _table(["Fight", "Opened", "State", "Against"], rows, form)


def print_fight(entries: list[tuple[int, Entry]], form: Format) -> None:
    record = fight_record(entries)
    if form is Format.jsonl:
        _json_lines([event for this in record["rounds"] for event in this["events"]])
        return
    for this in record["rounds"]:
        _heading(f"Round {this['number']}" if this["number"] else "Before the fight", form)
        for event in this["events"]:
            undone = "(undone) " * event["undone"]
            _item(undone + ("Initiative is rolled." if "order" in event else line_text(event)), form)
            if "order" in event:
                _table(["Count", "Who", "Why"], order_rows(event["order"]), form)
    if record["faces"]:
        _heading("Faces rolled", form)
        rows = [
            [f"d{sides}", str(sum(counts)), "  ".join(f"{face}×{n}" for face, n in enumerate(counts, 1) if n)]
            for sides, counts in record["faces"].items()
        ]
        _table(["Die", "Rolls", "Face × times"], rows, form)


def _json_lines(objects: list[Json]) -> None:
    for one in objects:
        echo(orjson.dumps(one))


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~&#!]|^[-+]|(?<=\d)[.)](?= ))", r"\\\1", plain(text))


def _heading(text: str, form: Format) -> None:
    if form is Format.markdown:
        echo(f"\n## {text}\n".encode())
    else:
        console().rule(text)


def _item(text: str, form: Format) -> None:
    if form is Format.markdown:
        echo(f"- {_markdown(text)}".encode())
    else:
        console().print(plain(text))


def _table(headings: list[str], rows: list[list[str]], form: Format) -> None:
    if form is Format.markdown:
        cells = [headings, ["---"] * len(headings), *([_markdown(cell) for cell in row] for row in rows)]
        echo(("\n" + "".join(f"| {' | '.join(row)} |\n" for row in cells)).encode())
    else:
        print_table(headings, rows)
