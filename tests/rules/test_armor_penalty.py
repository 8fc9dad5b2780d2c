"""Armor beyond one's skill hampers physical rolls, in a fight or out of one."""

import pytest

from tests.support.fight import Fight, applied, orc, pc

MAGE = pc("mage", "magic-user", armor="heavy")


def penalty(fight, test):
    (line,) = fight.do("check", combatant="mage", test=test, score=10).last["referee"]["lines"]
    return sum(applied(line["roll"]).values())


@pytest.mark.parametrize("on", [True, False])
def test_attacks_and_intercepts(on):
    fight = Fight("pahvelorn", [MAGE, pc("ward", "cleric"), orc()], armor_physical=on)
    expected = {"armor-physical": -3} if on else {}
    assert applied(fight.attack("mage", "orc").roll("attack")) == expected
    assert applied(fight.attack("orc", "ward", interceptor="mage").roll("intercept")) == expected


@pytest.mark.parametrize("on", [True, False])
def test_it_is_added_where_low_is_good_and_subtracted_where_high_is(on):
    fight = Fight("pahvelorn", [MAGE], armor_physical=on)
    hampered = {"strength": 3, "dexterity": 3, "constitution": 3, "thief_skill": 15, "save_breath": -3}
    expected = dict.fromkeys(("intelligence", "wisdom", "charisma", "morale"), 0) | hampered
    assert {test: penalty(fight, test) for test in expected} == {test: on * value for test, value in expected.items()}


@pytest.mark.parametrize(
    ("variant", "hampered"),
    [("breath", "breath"), ("breath-and-wands", "wands breath"), ("all-but-spells", "death wands stone breath")],
)
def test_which_saves_are_physical(variant, hampered):
    fight = Fight("pahvelorn", [MAGE], physical_saves=variant)
    saves = ("death", "wands", "stone", "breath", "spells")
    assert [save for save in saves if penalty(fight, f"save_{save}")] == hampered.split()


def test_hiding_in_chain():
    fight = Fight("pahvelorn", [pc("thief", "thief", armor="medium")])
    roll = fight.do("hide", combatant="thief", in_melee=False, dice={"hide": 6}).roll("hide")
    assert (roll["total"], roll["outcome"]) == (11, "failure")
