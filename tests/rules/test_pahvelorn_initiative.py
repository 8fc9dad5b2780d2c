"""1d6, low first: one sooner for dexterity 13, and later for armor beyond the class's skill."""

import pytest

from tests.support.fight import Fight, applied, orc, pc

ARMORS = ("none", "light", "medium", "heavy")
PENALTIES = {
    (0, 0, 0, 0): "fighter dwarf elf halfling half-elf drow duergar svirfneblin knight paladin",
    (0, 0, 0, 1): "cleric barbarian bard half-orc ranger",
    (0, 0, 1, 2): "thief acrobat assassin druid gnome",
    (0, 1, 2, 3): "magic-user illusionist",
}


@pytest.mark.parametrize(("cls", "penalties"), [(c, row) for row, names in PENALTIES.items() for c in names.split()])
def test_the_penalty_is_category_less_skill(cls, penalties):
    fight = Fight("pahvelorn", [pc(armor, cls, armor=armor) for armor in ARMORS]).rolled(**dict.fromkeys(ARMORS, 2))
    assert tuple(fight.totals[armor] - 2 for armor in ARMORS) == penalties


@pytest.mark.parametrize(("dexterity", "total"), [(3, 4), (12, 4), (13, 3), (18, 3)])
def test_dexterity_13_is_one_sooner(dexterity, total):
    assert Fight("pahvelorn", [pc("thief", "thief", dexterity=dexterity)]).rolled(thief=4).totals == {"thief": total}


@pytest.mark.parametrize("quick", [True, False])
@pytest.mark.parametrize("slowed", [True, False])
def test_each_modifier_is_its_own_variant(quick, slowed):
    mage = pc("mage", "magic-user", dexterity=16, armor="heavy")
    fight = Fight("pahvelorn", [mage], dexterity_bonus=quick, armor_initiative=slowed).rolled(mage=2)
    assert applied(fight.row("mage")) == ({"dexterity-bonus": -1} if quick else {}) | (
        {"armor-initiative": 3} if slowed else {}
    )


def test_a_given_skill_overrides_the_class():
    assert Fight("pahvelorn", [pc("a", "magic-user", armor="heavy", armor_skill=2)]).rolled(a=1).totals == {"a": 2}


def test_the_count_runs_upwards_and_is_not_clamped():
    roster = [pc("mage", "magic-user", armor="heavy"), orc(), pc("thief", "thief", dexterity=13)]
    fight = Fight("pahvelorn", roster).rolled(mage=6, orc=1, thief=1)
    assert list(fight.totals.items()) == [("thief", 0), ("orc", 1), ("mage", 9)]


def test_without_the_facts_a_modifier_is_left_out():
    assert Fight("pahvelorn", [pc("stranger", armor="heavy")]).rolled(stranger=3).row("stranger")["modifiers"] == []
