"""The record of a fight, and `roundcaller log`."""

import json
import os
import random
from collections import Counter
from contextlib import closing

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from roundcaller.cli import app
from roundcaller.host.database import open_database
from roundcaller.host.record import fight_record
from roundcaller.host.store import Store
from roundcaller.host.table import Table
from tests.support.fight import Fight, as_json, foe, pc
from tests.support.process import run

PARTY = [pc("ann", "thief", armor="heavy", dexterity=13), pc("bo", "magic-user")]
ORC = foe("orc", ac=6, thac0=19)


@pytest.fixture
def table(tmp_path):
    """It keeps its log where the command line finds it, and remembers every face that it dealt."""
    luck, dealt = random.Random(1), Counter()

    def source(sides):
        dealt[str(sides), face := luck.randint(1, sides)] += 1
        return face

    with closing(open_database(tmp_path)) as db:
        table = Table("test", Store(db), source)
        table.dealt = dealt
        yield table


@pytest.fixture
def log(tmp_path):
    def printed(*args, exit_code=0):
        argv = ["log", *args, "--table", "test", "--data", str(tmp_path)]
        result = CliRunner().invoke(app, argv, env={"COLUMNS": "200"}, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return printed


def record(fight):
    return as_json(fight_record(list(fight.table.store.entries("test", fight.id))))


def orders(fight):
    return {one["number"]: {row["id"]: row["total"] for row in one["order"]} for one in record(fight)["rounds"]}


def counted(fight):
    faces = record(fight)["faces"]
    return +Counter({(sides, face): n for sides, row in faces.items() for face, n in enumerate(row, 1)})


def rolled(table, roster=(*PARTY, ORC), **variants):
    fight = Fight("pahvelorn", roster, table=table, **variants).do("start")
    return fight.do("roll", dice={"ann": 1, "bo": 5, "orc": 3})


def eventful(table):
    fight = rolled(table)
    fight.do("attack", combatant="ann", target="orc", dice={"attack": 17, "damage": 4}).do("undo")
    fight.do("cast", combatant="bo", override=True)
    fight.do("roster", set=[foe("wolf", "wolves", dexterity=14)], dice={"wolf": 5})
    return fight.do("correct", combatant="bo", total=6).do("check", combatant="ann", test="strength", score=9)


def test_every_die_modifier_override_and_undo_is_an_event(table):
    events = {event["command"]: event for event in reversed(record(eventful(table))["rounds"][1]["events"])}
    ann = events["roll"]["order"][0]
    assert (ann["name"], ann["faces"], [m["value"] for m in ann["modifiers"]]) == ("Ann", [1], [-1, 2])
    assert events["attack"]["undone"] and events["attack"]["roll"]["total"] == 15
    assert events["undo"]["text"].startswith("Undone: Ann attacks Orc") and not events["undo"]["undone"]
    assert events["cast"]["override"] and not events["check"]["override"]
    assert [(row["faces"], row["total"]) for row in events["correct"]["placed"]] == [([5], 6)]


def test_a_rounds_order_follows_corrections_latecomers_and_undos(table):
    fight = rolled(table).do("correct", combatant="bo", total=6)
    assert orders(fight)[1] == {"ann": 2, "orc": 3, "bo": 6}
    assert orders(fight.do("undo"))[1] == {"ann": 2, "orc": 3, "bo": 5}
    fight.do("roster", set=[foe("wolf", "wolves")], dice={"wolf": 6}).do("roster", remove=["orc"])
    assert orders(fight)[1] == {"ann": 2, "orc": 3, "bo": 5, "wolf": 6}
    fight.do("next_round").do("roll", dice={"ann": 1, "bo": 1, "wolf": 1})
    assert orders(fight.do("end"))[2] == {"ann": 2, "bo": 1, "wolf": 1}
    assert orders(fight.do("undo").do("undo"))[2] == {}


@pytest.mark.parametrize("preset", ["pahvelorn", "talislanta", "adnd2e"])
def test_the_face_counts_are_the_faces_that_were_dealt(table, preset):
    squire = pc("squire", "fighter", leader="ann", morale=9)
    roster = [*PARTY, squire, ORC, foe("orc2")]
    fight = Fight(preset, roster, table=table, ties="reroll", intercept=True, spell_interruption=True).do("start")
    for number in range(8):
        fight.do("declare", combatants=["bo"], action="cast").do("roll", dice={"ann": 2} if number % 3 else None)
        fight.do("undo").do("roll").do("roster", set=[foe(f"wolf{number}", f"pack {number}")])
        fight.do("attack", combatant="orc", target="bo", interceptor="squire", morale=True, override=True)
        fight.do("attack", combatant="ann", target="orc", damage="2d4", dice={"attack": 20}).do("undo")
        fight.do("check", combatant="ann", test="thief_skill").do("next_round")
    assert counted(fight) == table.dealt


@pytest.mark.parametrize("entered", ["ann", "bo"])
def test_dice_that_players_throw_count_once_unless_entered(table, entered):
    fight = Fight("pahvelorn", [*PARTY, ORC], table=table, own_dice=True, roll_when="declared", declare_spells=False)
    fight.do("start")
    for who in ("ann", "bo"):
        fight.do("throw", combatant=who, dice={who: 6} if who == entered else None)
    assert table.dealt.total() == 2
    assert counted(fight) == table.dealt


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_the_log_tells_the_whole_fight(table, log, form):
    eventful(table)
    printed = log("last", "--format", form).replace("\\", "")
    for expected in (
        "[1] entered -1 (Dexterity 13) +2 (Plate, unskilled) = 2",
        "(undone) Ann attacks Orc",
        "1d20 [17] entered -2 (Plate, unskilled) = 15",
        "1d6 [4] entered = 4",
        "Undone: Ann attacks Orc",
        "Overridden: Bo declared no spell",
        "Initiative of Wolf: [5] entered -1 (Dexterity 14) = 4",
        "Initiative of Bo: [5] entered +1 (Corrected) = 6",
        "Faces rolled",
    ):
        assert expected in printed


def test_json_lines_are_the_records_events(table, log):
    fight = eventful(table)
    events = [json.loads(line) for line in log(fight.id, "--format", "JSONL").splitlines()]
    assert events == [event for this in record(fight)["rounds"] for event in this["events"]]


def test_the_fights_are_listed_newest_first(table, log):
    assert "no fights" in log()
    first, second = rolled(table).do("end"), rolled(table)
    assert [(row.split()[0], row.split()[3]) for row in log().splitlines() if "Orc" in row] == [
        (second.id, "open"),
        (first.id, "ended"),
    ]
    assert "no fight 'crypt'" in log("crypt", exit_code=1)


MARKUP = ["<img src=x onerror=alert(1)>", "[[1d6]]", "[bold]Orc[/bold]", "[/x]", "a|b", "*a* `b` &amp; ~~c~~", "# a"]
MARKUP += ["1. a", "- a", "![a](b)", ":smile:", "a\\", "http://a.example"]


def named(table, name):
    fight = rolled(table, [*PARTY, ORC | {"name": name}])
    return fight.do("attack", combatant="orc", target="ann", dice={"attack": 2})


@pytest.mark.parametrize("name", MARKUP)
def test_markup_in_a_name_stays_text(table, log, name):
    named(table, name)
    assert f"{name} attacks Ann" in log("last") and name in log()
    for args in (["last"], []):
        tokens = MarkdownIt("js-default", {"html": True}).parse(log(*args, "--format", "markdown"))
        inline = [child for token in tokens for child in token.children or ()]
        assert {child.type for child in inline} == {"text"}
        assert name in [child.content for child in inline]
        assert not args or any(child.content.startswith(f"{name} attacks Ann") for child in inline)


@pytest.mark.parametrize("form", ["text", "markdown", "jsonl"])
def test_escape_codes_in_a_name_do_not_reach_the_terminal(table, log, form):
    named(table, "\x1b]0;title\x07\x9b31m\u202eOrc\r\n")
    for printed in (log("last", "--format", form), log("--format", form)):
        assert "Orc" in printed and not set(printed) & set("\x1b\x07\x9b\u202e\r")


def test_a_stream_that_cannot_spell_a_name_still_gets_the_log(table, tmp_path):
    named(table, "鬼")
    result = run("log", "last", "--table", "test", "--data", tmp_path, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "? attacks Ann" in result.stdout
