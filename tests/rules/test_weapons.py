"""Weapons remember whether they are in hand."""

import pytest

from tests.support.fight import Fight, foe, pc


def armed(weapon):
    return Fight("talislanta", [pc("hero", weapon=weapon), foe("orc")]).do("start")


def count(fight):
    """What this round adds to the die. Then the round ends."""
    total = fight.rolled(hero=10).totals["hero"]
    fight.do("next_round")
    return total - 10


@pytest.mark.parametrize(
    ("weapon", "ready"),
    [("one-handed", True), ("staff", True), ("two-handed", True), ("missile", False), ("thrown", False)],
)
def test_only_a_melee_weapon_starts_ready(weapon, ready):
    assert armed(weapon).facts("hero")["ready"] is ready


@pytest.mark.parametrize("standing", [True, False])
def test_a_new_weapon_is_drawn_once(standing):
    fight = armed("one-handed").declare("hero", "attack", weapon="two-handed", standing=standing)
    assert count(fight) == -8
    assert count(fight if standing else fight.declare("hero", "attack", weapon="two-handed")) == -3


def test_a_missile_is_ready_for_one_shot():
    fight = armed("one-handed").declare("hero", "attack", weapon="missile", ready=True, standing=True)
    assert [count(fight), count(fight)] == [5, 5]
    fight.rolled().attack("hero", "orc").do("next_round")
    assert count(fight) == -5


def test_changing_ones_mind_draws_nothing():
    fight = armed("staff").declare("hero", "attack", weapon="two-handed").declare("hero", "attack", weapon="staff")
    assert count(fight) == 0


def test_a_round_without_an_attack_leaves_the_arrow_nocked():
    fight = armed("missile").declare("hero", "other", ready=True)
    assert [count(fight), count(fight)] == [0, 5]


@pytest.mark.parametrize("command", ["roster", "correct"])
def test_a_bow_from_the_referee_is_not_ready_because_the_sword_was(command):
    fight = armed("staff").declare("hero", "attack", weapon="one-handed")
    count(fight)
    bow = {"facts": {"weapon": "missile"}}
    fight.do(command, **({"set": [{"id": "hero", **bow}]} if command == "roster" else {"combatant": "hero", **bow}))
    assert count(fight) == -5
