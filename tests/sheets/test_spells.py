"""Prepared spells, on synthetic sheets."""

import pytest

from tests.sheets import samples as s


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("ose", s.ose_character(items=[s.ose_spell("Sleep", 2), s.ose_spell("Light", 0), s.ose_spell("Web", -1)])),
        (
            "basicfantasyrpg",
            s.basic_fantasy_character(items=[s.basic_fantasy_spell("Sleep"), s.basic_fantasy_spell("Web", 0)]),
        ),
        (
            "swords-wizardry",
            s.swords_wizardry_character(
                items=[s.swords_wizardry_spell("Sleep"), s.swords_wizardry_spell("Web")],
                memorized=["Sleep", "Sleep", "gone"],
            ),
        ),
    ],
)
def test_only_prepared_and_unspent_spells_are_offered(read, system, sheet):
    reading = read(system, sheet)
    assert reading["spells"] == [{"id": "Sleep", "name": "Sleep", "level": 1}]
    assert reading["facts"]["caster"] is True


def test_acks_counts_casts_used_against_a_pool_for_each_level(read):
    items = [s.acks_spell("Sleep", 2), s.acks_spell("Light", 0), s.acks_spell("Web", 1, 2), s.acks_spell("Fly", 0, 3)]
    sheet = s.changed(s.acks_character(items=items), {"system.spells.1.max": 2, "system.spells.2.max": 2})
    assert [spell["name"] for spell in read("acks", sheet)["spells"]] == ["Web"]


def test_where_nobody_keeps_count_every_spell_is_offered(read):
    assert len(read("acks", s.acks_monster(items=[s.acks_spell("Sleep", 3)]))["spells"]) == 1
    assert read("hellas", s.hellas_character(items=[s.item("dynamism", "Ward")]))["spells"] == [
        {"id": "Ward", "name": "Ward"}
    ]


def test_a_spent_caster_is_still_a_caster(read):
    reading = read("ose", s.ose_character(items=[s.ose_spell("Sleep", cast=0)]))
    assert (reading["facts"]["caster"], reading["spells"]) == (True, [])


def test_a_monster_marked_as_a_caster_needs_no_spell_items(read):
    assert read("ose", s.changed(s.ose_monster(), {"system.spells.enabled": True}))["facts"]["caster"] is True


def test_with_no_spells_the_class_decides(read):
    assert "caster" not in read("ose", s.ose_character("Cleric"))["facts"]
