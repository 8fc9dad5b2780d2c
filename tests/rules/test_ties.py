"""The four ways to settle turns on one count. Names and ids never do."""

import pytest

from tests.support.fight import Fight, new_table, orc, pc


def tied(ties, roster, preset="pahvelorn", **more):
    return Fight(preset, roster, ties=ties, dexterity_bonus=False, **more).rolled(**{who["id"]: 3 for who in roster})


def test_simultaneous_turns_share_a_rank_and_the_party_is_shown_first():
    fight = tied("simultaneous", [orc("a"), pc("z")])
    assert (fight.ranks, fight.active) == ([{"a", "z"}], {"z"})
    assert fight.do("next").active == {"a"}


def test_players_first():
    assert tied("players-first", [orc("a"), pc("y"), pc("z")]).ranks == [{"y", "z"}, {"a"}]


def test_quicker_by_dexterity_with_a_turns_best_member_counting():
    roster = [pc("hero", dexterity=12), pc("twin", dexterity=12), orc("a", dexterity=5), orc("b", dexterity=14)]
    assert tied("quicker", roster).ranks == [{"a", "b"}, {"hero", "twin"}]


def test_quicker_by_speed():
    assert Fight("talislanta", [pc("hero"), orc(speed=2)]).rolled(hero=12, orc=10).ranks == [{"orc"}, {"hero"}]


def test_unknown_quickness_is_simultaneous():
    assert tied("quicker", [pc("a", dexterity=18), pc("b", dexterity=3), orc()]).ranks == [{"a", "b", "orc"}]


def test_a_roll_off_separates_every_turn_and_keeps_the_totals():
    fights = [tied("reroll", [pc("a"), pc("b"), orc()], table=new_table(seed)) for seed in range(20)]
    assert all(len(fight.ranks) == 3 and set(fight.totals.values()) == {3} for fight in fights)
    assert {one for fight in fights for one in fight.active} == {"a", "b", "orc"}


@pytest.mark.parametrize("seed", range(5))
def test_a_roll_off_is_not_repeated_for_an_undo_or_a_latecomer(seed):
    fight = tied("reroll", [pc("a"), pc("b"), orc()], table=new_table(seed))
    order = list(fight.totals)
    assert list(fight.do("undo").do("roll").totals) == order
    assert [one for one in fight.do("roster", set=[pc("c")], dice={"c": 3}).totals if one != "c"] == order


def test_felled_at_ones_own_count_one_still_takes_that_turn():
    fight = tied("simultaneous", [pc("hero", "fighter"), orc()]).set("orc", defeated=True).do("next")
    assert fight.attack("orc", "hero", 15).roll("attack")["outcome"] == "hit"
    assert list(fight.do("next").do("roll").totals) == ["hero"]


def test_felled_by_someone_before_one_does_not():
    assert tied("players-first", [pc("hero"), orc()]).set("orc", defeated=True).do("next").when == ("declare", 2)
