"""Classes as players write them, on synthetic sheets."""

import pytest

from tests.sheets.samples import changed, ose_character, ose_class, ose_export, ose_hide


@pytest.mark.parametrize(
    ("written", "class_", "level"),
    [
        (" THIEF ", "thief", None),
        ("magic_user", "magic-user", None),
        ("M-U", "magic-user", None),
        ("Fighting Man", "fighter", None),
        ("Half Elf", "half-elf", None),
        ("Thief 3", "thief", 3),
        ("Thief3", "thief", 3),
        ("Magic User (5)", "magic-user", 5),
        ("Fighter lvl 2", "fighter", 2),
        ("Cleric, Level 12", "cleric", 12),
        ("3rd-level druid", "druid", 3),
    ],
)
def test_a_class_in_any_spelling_with_its_level(read, written, class_, level):
    reading = read("ose", ose_character(written, level=None))
    assert (reading["facts"]["class"], reading["facts"].get("level")) == (class_, level)
    assert reading["guessed"] == {}


@pytest.mark.parametrize(
    ("written", "class_"),
    [
        ("Fighter/Magic-User", "fighter"),
        ("Magic user 2 / Thief 3", "magic-user"),
        ("Halfling Thief", "thief"),
        ("Thief (Halfling)", "thief"),
        ("Cleric of the Moon", "cleric"),
        ("Figther", "fighter"),
    ],
)
def test_anything_less_plain_is_a_guess(read, written, class_):
    reading = read("ose", ose_character(written))
    assert reading["facts"]["class"] == class_
    assert written in reading["guessed"]["class"]


def test_an_unknown_class_is_shown_and_a_blank_one_is_only_missing(read):
    unknown, blank = read("ose", ose_character("Bladedancer")), read("ose", ose_character(""))
    assert unknown["unread"] == {"class": "“Bladedancer” is not a known class"}
    assert "class" not in unknown["facts"] | blank["facts"]
    assert blank["unread"] == {}


def test_the_level_field_wins_unless_it_was_left_at_1(read):
    assert read("ose", ose_character("Thief 3", level=4))["facts"]["level"] == 4
    untouched = read("ose", ose_character("Thief 3", level=1))
    assert untouched["facts"]["level"] == 3
    assert "level" in untouched["guessed"]


def test_an_export_takes_from_its_class_item_what_is_stale_on_the_actor(read):
    facts = read("ose", ose_export(class_="Fighter", items=[ose_class("thief", 4), ose_hide(None)]))["facts"]
    assert [facts[name] for name in ("class", "level", "thac0", "save_breath", "hide_chance")] == [
        "thief",
        4,
        16,
        13,
        44,
    ]


def test_a_live_actor_keeps_the_saves_that_effects_have_changed(read):
    live = {"system.derivedFromClasses": True, "system.saves.breath.value": 9, "system.thac0.value": 15}
    facts = read("ose", changed(ose_character("Thief", 4, items=[ose_class("thief", 4)]), live))["facts"]
    assert (facts["save_breath"], facts["thac0"]) == (9, 15)


def test_two_class_items_are_a_guess(read):
    reading = read("ose", ose_character("Fighter / Thief", items=[ose_class("fighter", 2), ose_class("thief", 3)]))
    assert (reading["facts"]["class"], reading["facts"]["hide_chance"]) == ("fighter", 33)
    assert "class" in reading["guessed"]
