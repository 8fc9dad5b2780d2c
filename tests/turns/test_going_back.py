"""Undo, and taking up a round after an outage, under every order."""

import pytest

from tests.support.fight import Fight, new_table, orc
from tests.support.random_play import BOOK
from tests.turns.table import ANN, BOB, MAGE, ORC, WOLF, in_play, marker, rest_of_round, with_dice, without_dice

ROSTER = [ANN, BOB, MAGE, ORC, WOLF]


@pytest.mark.parametrize("preset", BOOK.presets)
def test_two_rounds_undone_play_again_alike_with_no_die(preset):
    fight = Fight(preset, ROSTER, table=new_table(1), ties="reroll").do("start")
    played = [rest_of_round(fight.rolled()) for _ in range(2)]
    while fight.view["phase"] != "setup":
        fight.do("undo", to="round")
    without_dice(fight.restarted())
    assert [rest_of_round(fight.rolled()) for _ in range(2)] == played and any(played)


@pytest.mark.parametrize("preset", BOOK.presets)
def test_previous_turn_goes_back_one_turn_or_step(preset):
    fight = Fight(preset, ROSTER)
    with_dice(fight, 2, 5, 3, 4)
    before = fight.rolled().view["turns"]
    assert fight.do("next").do("undo", to="turn").view["turns"] == before


def test_a_delay_and_a_resume_are_undone():
    fight = Fight("bx", [ANN, ORC]).rolled(ann=6, orc=1)
    before = fight.view["turns"]
    fight.do("delay", combatants=["ann"]).do("resume", combatants=["ann"]).do("undo").do("undo")
    assert (fight.view["turns"], fight.marks("ann")) == (before, [])


@pytest.mark.parametrize("active", ["orc", "flood"])
@pytest.mark.parametrize("preset", BOOK.presets)
def test_a_later_round_is_taken_up_at_the_tables_turn(preset, active):
    fight = Fight(preset, [ANN, ORC, marker("flood", 3)]).rolled()
    fight.do("adopt", round=50, totals={"ann": 5, "flood": 3, "orc": 2}, active=active)
    assert (fight.when, fight.active) == (("act", 50), {active})
    assert rest_of_round(fight).count("flood") <= 1


def taken_up(fight, active):
    return fight.do("adopt", round=1, totals=fight.totals, active=active)


def test_steps_that_were_played_before_the_outage_do_not_come_again():
    fight = Fight("swords-wizardry", [ANN, ORC]).rolled(ann=6, orc=1).do("next").do("next")
    assert rest_of_round(taken_up(fight, "orc")) == ["melee: orc"]


def test_named_turns_from_before_the_outage_are_neither_doubled_nor_skipped():
    fight = Fight("popcorn", ROSTER).rolled(ann=6, bob=5, mage=4, orc=3, wolf=2).do("next", to="wolf")
    fight.do("next", to="mage")
    assert rest_of_round(taken_up(fight, "orc")) == ["orc", "bob"]


def test_tokens_from_before_the_outage_stay_out_of_the_bag():
    fight = Fight("troika", [ANN, ORC])
    with_dice(fight)
    assert rest_of_round(taken_up(fight.rolled().do("next"), "orc")) == ["orc", "orc"]


@pytest.mark.parametrize("preset", ["bx", "popcorn", "troika"])
def test_an_outage_in_which_nothing_moved_changes_nothing(preset):
    fight = Fight(preset, ROSTER)
    with_dice(fight, 3, 2)
    turns, playing = fight.rolled().do("next").view["turns"], in_play(fight.view)
    taken_up(fight, fight.view["active"][0])
    assert (fight.view["turns"], in_play(fight.view)) == (turns, playing)


@pytest.mark.parametrize("preset", ["bx-individual", "shadowdark", "popcorn"])
def test_whoever_was_waiting_still_is_after_the_outage(preset):
    fight = Fight(preset, [ANN, BOB, ORC]).rolled(ann=6, bob=4, orc=1).do("delay", combatants=["ann"])
    assert rest_of_round(taken_up(fight, "orc")) == ["orc", "ann"]


def test_a_latecomer_shares_their_own_sides_count_of_an_adopted_knave_die():
    fight = Fight("knave", [ANN, ORC]).do("adopt", round=2, totals={"ann": 5, "orc": 2}, active="ann")
    assert fight.do("roster", set=[BOB, orc("grunt")]).totals == {"ann": 5, "bob": 5, "orc": 2, "grunt": 2}
