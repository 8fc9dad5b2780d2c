"""Shadowdark: one roll, and then round the table."""

import pytest

from tests.support.fight import Fight, orc, pc
from tests.turns.table import ANN, BOB, MAGE, ORC, WOLF, rest_of_round, with_dice, without_dice


@pytest.mark.parametrize("dexterity", [1, 3, 4, 7, 9, 10, 11, 12, 15, 17, 18, 22])
def test_the_modifier_is_half_of_dexterity_less_ten_within_four(dexterity):
    fight = Fight("shadowdark", [pc("ann", dexterity=dexterity)]).rolled(ann=10)
    assert fight.totals == {"ann": 10 + max(-4, min(4, (dexterity - 10) // 2))}


def test_all_monsters_share_one_die_with_their_best_modifier():
    fight = Fight("shadowdark", [orc(dexterity=6), orc("wolf", "wolves", dexterity=14)])
    sides = with_dice(fight, 10)
    assert (fight.rolled().totals, sides) == ({"orc": 12, "wolf": 12}, [20])


def test_the_winner_starts_and_play_follows_the_roster_with_the_referee_last():
    fight = Fight("shadowdark", [ORC, ANN, BOB, WOLF, MAGE]).rolled(ann=15, bob=18, mage=1, orc=9)
    assert rest_of_round(fight) == ["bob", "mage", "orc wolf", "ann"]
    assert rest_of_round(without_dice(fight).rolled()) == ["bob", "mage", "orc wolf", "ann"]


def test_numbered_seats_and_a_follower_in_their_leaders():
    roster = [pc("ann", seat=3), pc("bob", seat=1), pc("mage", seat=2), pc("dog", leader="bob"), ORC]
    fight = Fight("shadowdark", roster).rolled(ann=1, bob=2, mage=3, orc=20)
    assert rest_of_round(fight) == ["orc", "bob dog", "mage", "ann"]


def test_a_latecomer_takes_a_seat_and_not_the_start():
    fight = Fight("shadowdark", [ANN, ORC]).rolled(ann=5, orc=2).do("roster", set=[BOB], dice={"bob": 20})
    assert rest_of_round(fight) == rest_of_round(fight.rolled()) == ["ann", "bob", "orc"]


def test_when_the_winner_falls_the_next_seat_starts():
    fight = Fight("shadowdark", [ANN, BOB, ORC]).rolled(ann=18, bob=1, orc=9).set("ann", defeated=True)
    assert rest_of_round(fight) == rest_of_round(fight.rolled()) == ["bob", "orc"]


def test_a_corrected_total_can_win_the_start():
    fight = Fight("shadowdark", [ANN, BOB, ORC]).rolled(ann=18, bob=1, orc=9).do("correct", combatant="bob", total=19)
    assert rest_of_round(fight) == rest_of_round(fight.rolled()) == ["bob", "orc", "ann"]


def test_a_hidden_monster_lends_its_modifier_to_nobody():
    fight = Fight("shadowdark", [ANN, ORC, orc("lurker", hidden=True, dexterity=18)]).rolled(ann=10, orc=9)
    assert (fight.totals["orc"], fight.active) == (9, {"ann"})
