"""Castings make later ones harder, from fight to fight, until the caster rests."""

import pytest

from tests.support.fight import Fight, applied, foe, pc

MAGE = {**pc("mage", casting_rating=6), "character": "Actor.mage"}


def study(**more):
    return Fight("talislanta", [MAGE, foe("beast")], **more)


def cast(fight, face=1, level=7):
    return fight.do("cast", combatant="mage", level=level, dice={"cast": face})


def penalty(fight):
    return fight.do("sync").facts("mage")["spell_penalty"]


@pytest.mark.parametrize(
    ("variant", "steps"), [("high-magic", [-1, -1, -1, 0, 0]), ("standard", [-1, -1, -1, -1, 0]), ("none", [0] * 5)]
)
def test_what_each_row_adds_from_mishap_to_critical(variant, steps):
    castings = [(1, 7), (5, 6), (10, 6), (11, 6), (20, 6)]
    assert [penalty(cast(study(spell_penalty=variant), *casting)) for casting in castings] == steps


def test_it_accumulates_on_casting_rolls_alone():
    fight = cast(cast(cast(study())))
    assert applied(fight.roll("cast")) == {"casting-rating": 6, "spell-level": -7, "spell-penalty": -2}
    assert applied(fight.attack("mage", "beast").roll("attack")) == {}


def test_it_follows_the_character_at_this_table_until_a_rest():
    first = cast(study()).do("end")
    second = Fight("talislanta", [{**MAGE, "id": "token2"}, pc("mage")], table=first.table)
    assert (second.facts("token2")["spell_penalty"], penalty(second), penalty(study())) == (-1, 0, 0)
    second.do("rest", combatants=["token2"])
    assert penalty(first) == 0


def test_undo_takes_back_only_its_own_step():
    first = cast(study())
    second = cast(cast(study(table=first.table)))
    assert penalty(first.do("undo")) == -2
    assert penalty(second.do("rest", combatants=["mage"]).do("undo")) == -2


def test_with_no_penalty_there_is_no_rest():
    assert study(spell_penalty="none").refused("rest", combatants=["mage"]) == "spell-penalty"
