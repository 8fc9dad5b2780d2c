"""A deed that waits before the fight is given up, and that is said, when play goes past it or someone leaves."""

import pytest

from tests.sheets import samples
from tests.support.fight import Fight, foe, orc, pc


def waiting(weapon):
    troll = {**foe("troll"), "sheet": samples.ose_monster(items=[weapon])}
    fight = Fight("bx-side").do("roster", system="ose", set=[pc("ada", "fighter", ac=9, thac0=19), orc(), troll])
    return fight.do("attack", combatant="troll", target="ada")


def waiting_spell():
    mage = {**foe("mage"), "sheet": samples.ose_monster(items=[spell := samples.ose_spell("Frost Lance")])}
    fight = Fight("bx-side").do("roster", system="ose", set=[mage, orc()])
    return fight.do("cast", combatant="mage", item=spell["_id"], targets=["orc"])


@pytest.mark.parametrize("leaving", ["troll", "ada"])
@pytest.mark.parametrize(
    ("name", "damage", "answer"), [("Claw", "By weapon", "read_as"), ("Breath", "2d6", "describe_breath")]
)
def test_an_attack(name, damage, answer, leaving):
    fight = waiting(samples.ose_weapon(name, damage))
    assert fight.answers(answer)
    assert not fight.do("roster", remove=[leaving]).answers(answer)
    assert fight.do("affect", targets=["orc"], damage="1").effects("damage")


@pytest.mark.parametrize("command", ["start", "end"])
def test_a_fight_that_begins_or_ends_says_what_it_gives_up(command):
    assert "The waiting attack is dropped." in waiting(samples.ose_weapon("Claw", "By weapon")).do(command).text
    assert "The waiting spell is not cast." in waiting_spell().do(command).text


def test_a_spell():
    fight = waiting_spell()
    assert fight.answers("give_figures")
    assert not fight.do("roster", remove=["mage"]).answers("give_figures")
    assert fight.do("affect", targets=["orc"], damage="1").effects("damage")
