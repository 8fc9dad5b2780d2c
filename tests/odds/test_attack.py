"""The chance of each outcome of an attack."""

from collections import Counter

import pytest
from icepool import d

from tests.support.fight import Fight, foe, pc


def odds(fight, by=None, **args):
    fight.do("attack_odds", by=by, combatant="ann", target="orc", **args)
    return (fight.last["players"][by] if by else fight.last["referee"])["odds"]


def in_twenty(found):
    return {row["outcome"]: round(row["chance"] * 20) for row in found["outcomes"]}


def talislanta():
    return Fight("talislanta", [pc("ann", attack_rating=8, damage_rating=8), foe("orc", defense_rating=5)])


def test_the_action_table():
    assert in_twenty(odds(talislanta())) == {"failure": 2, "partial": 5, "full": 9, "critical": 4}
    assert in_twenty(odds(talislanta(), location="head")) == {"mishap": 3, "failure": 10, "full": 7}


@pytest.mark.parametrize("ac", [-9, 2, 9, 30])
def test_armor_class_against_icepool(ac):
    fight = Fight("pahvelorn", [pc("ann", "magic-user", armor="heavy"), foe("orc", ac=ac)])
    hits = d(20).map(lambda face: face == 20 or (face != 1 and 19 - (face - 3) <= ac)).quantity(True)
    assert in_twenty(odds(fight)) == {"hit": hits, "miss": 20 - hits}


@pytest.mark.parametrize("args", [{"modifier": 2}, {"disarm": True}, {"subdual": "blade", "off_hand": True}])
def test_the_odds_are_what_the_twenty_faces_do(args):
    fight = talislanta()
    found = odds(fight, **args)
    rolls = [
        fight.do("attack", combatant="ann", target="orc", dice={"attack": face}, **args).roll("attack")
        for face in range(1, 21)
    ]
    assert in_twenty(found) == Counter(roll["outcome"] for roll in rolls)
    assert found["modifiers"] == rolls[0]["modifiers"]


def test_a_player_gets_the_odds_by_armor_class():
    found = odds(Fight("pahvelorn", [pc("ann", "fighter"), foe("orc", ac=6)]), by="ann")
    assert not found["target_known"] and "interceptors" not in found
    expected = {"Hit AC 9": 0.55, "Hit AC 7": 0.45, "Hit AC 5": 0.35, "Hit AC 3": 0.25, "Hit AC 1": 0.15}
    assert {row["label"]: row["chance"] for row in found["outcomes"]} == expected


def test_a_player_gets_the_odds_against_no_defense():
    found = odds(talislanta(), by="ann")
    assert not found["target_known"]
    assert in_twenty(found) == {"partial": 2, "full": 9, "critical": 9}


def test_a_hidden_target_is_not_there():
    fight = Fight("pahvelorn", [pc("ann", "fighter"), foe("orc", hidden=True, ac=6)])
    assert fight.error("attack_odds", by="ann", combatant="ann", target="orc")["code"] == "not_found"
