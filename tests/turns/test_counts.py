"""The presets that sort by a count: OSRIC, Holmes, Knave, LotFP, Cairn and Greyhawk."""

import pytest

from tests.support.fight import Fight, orc, pc
from tests.turns.table import ANN, BOB, GRUNT, MAGE, ORC, WOLF, refusal, rest_of_round, with_dice, without_dice


def osric(casting_time):
    fight = Fight("osric", [ANN, MAGE, ORC]).do("start")
    return fight.declare("mage", "cast", spell="Sleep", facts={"casting_time": casting_time})


def test_osric_sides_act_in_the_others_segment_and_spells_later():
    fight = osric(4).rolled(ann=5, orc=2)
    assert fight.totals == {"ann": 2, "orc": 5, "mage": 6}
    assert rest_of_round(fight) == ["ann", "orc", "mage"]


@pytest.mark.parametrize(("casting_time", "spoiled"), [(2, 0), (3, 0), (4, 1), (9, 1)])
def test_osric_a_hit_before_the_spell_goes_off_spoils_it(casting_time, spoiled):
    fight = osric(casting_time).rolled(ann=5, orc=2).do("next")
    if "orc" not in fight.active:
        fight.do("next")
    assert len(fight.attack("orc", "mage", 20).effects("spell-lost")) == spoiled


def test_osric_a_spell_past_segment_ten_goes_off_next_round():
    fight = osric(9).rolled(ann=1, orc=4)
    assert fight.refused("cast", combatant="mage") == "procedure"
    assert rest_of_round(fight) == ["orc", "ann"] and fight.view["waiting"] == []
    assert fight.rolled(ann=6, orc=2).totals == {"ann": 2, "mage": 3, "orc": 6}
    assert "Sleep" in fight.do("next").do("cast", combatant="mage", by="mage").text
    assert rest_of_round(fight) == ["mage", "orc"] and fight.view["waiting"] == ["mage"]


def test_osric_segment_ten_is_still_this_round():
    assert rest_of_round(osric(6).rolled(ann=1, orc=4)) == ["orc", "ann", "mage"]


def test_osric_a_spoiled_spell_is_not_carried_over():
    fight = osric(9).rolled(ann=1, orc=4).attack("orc", "mage", 20).do("next_round")
    assert fight.view["waiting"] == ["mage"]


def test_osric_a_neutral_side_has_no_enemy_and_keeps_its_own_die():
    fight = Fight("osric", [ANN, ORC, WOLF | {"side": "neutral"}]).rolled(ann=1, orc=4, wolf=6)
    assert fight.totals == {"orc": 1, "ann": 4, "wolf": 6}


def test_osric_a_latecomer_shares_its_sides_segment_when_the_enemy_has_fallen():
    fight = Fight("osric", [ANN, ORC]).rolled(ann=5, orc=2).set("orc", defeated=True)
    assert fight.do("roster", set=[BOB]).totals["bob"] == 2


def test_holmes_is_by_dexterity_for_the_whole_fight():
    fight = without_dice(Fight("holmes", [pc("ann", dexterity=9), pc("bob", dexterity=16), orc(dexterity=12)]))
    assert [rest_of_round(fight.rolled()) for _ in range(2)] == [["bob", "orc", "ann"]] * 2


def test_holmes_scores_within_two_of_the_highest_roll_a_die():
    """The 12 is within 2 of the 13, but not of the 15, and so starts a band of its own."""
    roster = [pc("ann", dexterity=15), pc("bob", dexterity=13), orc(dexterity=12), orc("wolf", "w", dexterity=10)]
    fight = Fight("holmes", roster).rolled(ann=1, bob=2, orc=5, wolf=6)
    assert rest_of_round(fight) == ["bob", "ann", "wolf", "orc"]
    assert rest_of_round(without_dice(fight).rolled()) == ["bob", "ann", "wolf", "orc"]


def test_holmes_a_latecomer_acts_with_its_group_though_a_higher_band_is_in_reach():
    fight = Fight("holmes", [pc("ann", dexterity=5), orc(dexterity=9)]).rolled()
    fight.do("roster", set=[pc("bob", dexterity=11)]).do("roster", set=[orc("grunt", dexterity=9)])
    assert rest_of_round(fight.do("next_round").rolled()) == ["bob", "grunt orc", "ann"]


def test_holmes_rolls_a_missing_dexterity_once_for_a_group():
    fight = Fight("holmes", [pc("ann", dexterity=9), ORC, GRUNT])
    sides = with_dice(fight, 4, 5, 6)
    assert (fight.rolled().totals, sides) == ({"orc": 15, "grunt": 15, "ann": 9}, [6, 6, 6])
    assert without_dice(fight).do("roster", set=[orc("late", "orcs")]).totals["late"] == 15


@pytest.mark.parametrize("face", range(1, 7))
def test_knave_has_one_die_and_the_party_is_first_on_four_or_more(face):
    fight = Fight("knave", [ANN, BOB, ORC, WOLF])
    sides, turns = with_dice(fight, face), ["ann bob", "orc wolf"]
    assert (rest_of_round(fight.rolled()), sides) == (turns if face >= 4 else turns[::-1], [6])


@pytest.mark.parametrize(("dexterity", "turns"), [(13, ["ann bob", "orc"]), (15, ["orc", "ann bob"])])
def test_lotfp_ties_go_to_the_best_dexterity(dexterity, turns):
    fight = Fight("lotfp", [pc("ann", dexterity=8), pc("bob", dexterity=14), orc(dexterity=dexterity)])
    assert rest_of_round(fight.rolled(ann=3, orc=3)) == turns


def test_lotfp_a_hurt_caster_cannot_cast_until_next_round():
    fight = Fight("lotfp", [MAGE, ORC]).rolled(mage=2, orc=5).attack("orc", "mage", 20).do("next")
    assert fight.refused("cast", combatant="mage", by="mage") == "hurt-casters"
    assert fight.do("next").rolled(mage=5, orc=2).offered("cast", by="mage") == ["mage"]


def test_lotfp_a_wound_written_on_the_sheet_counts_and_a_miss_does_not():
    fight = Fight("lotfp", [MAGE | {"hit_points": 4}, ORC]).rolled(mage=2, orc=5).attack("orc", "mage", 1)
    assert "mage" in fight.offered("cast")
    assert fight.set("mage", hit_points=3).refused("cast", combatant="mage") == "hurt-casters"


def test_lotfp_a_tied_blow_is_not_earlier():
    fight = Fight("lotfp", [ANN, orc(caster=True, dexterity=10)]).rolled(ann=3, orc=3).attack("ann", "orc", 20)
    assert "orc" in fight.do("next").offered("cast")


def test_cairn_those_who_fail_lose_round_one_and_later_rounds_have_no_dice():
    fight = Fight("cairn", [ORC, ANN, BOB, MAGE]).rolled(ann=10, bob=11, mage=1)
    assert rest_of_round(fight) == ["ann mage", "orc"]
    assert rest_of_round(without_dice(fight).rolled()) == ["ann bob mage", "orc"]


def test_cairn_if_all_fail_the_enemies_begin():
    assert rest_of_round(Fight("cairn", [ANN, ORC]).rolled(ann=20)) == ["orc"]


def test_cairn_a_missing_dexterity_keeps_the_turn():
    fight = without_dice(Fight("cairn", [pc("ann"), ORC])).rolled()
    assert fight.active == {"ann"} and "keeps the turn" in fight.text


@pytest.mark.parametrize(
    ("declared", "sides"),
    [
        ({"action": "attack", "weapon": "missile"}, [4]),
        ({"action": "attack", "weapon": "thrown"}, [4]),
        ({"action": "move"}, [6]),
        ({"action": "other"}, [6]),
        ({"action": "attack"}, [8]),
        ({"action": "cast"}, [10]),
        ({"action": "move", "also": ["cast", "attack"]}, [6, 10, 8]),
    ],
)
def test_greyhawk_each_action_adds_its_die(declared, sides):
    fight = Fight("greyhawk", [MAGE]).do("start").do("declare", combatants=["mage"], by="mage", **declared)
    rolled = with_dice(fight, 3, 3, 3)
    assert (fight.rolled().totals, rolled) == ({"mage": 3 * len(sides)}, sides)


def test_greyhawk_asks_everyone_and_entered_faces_follow_the_actions():
    fight = Fight("greyhawk", [ANN, ORC]).do("start")
    assert fight.view["waiting"] == ["ann", "orc"]
    fight.declare("ann", "move", also=["attack"])
    assert "A d6 cannot show 8" in refusal(fight, "roll", dice={"ann": [8, 1]})
    assert list(fight.rolled(ann=[1, 8], orc=7).totals.items()) == [("orc", 7), ("ann", 9)]


def test_further_actions_are_refused_where_unknown_or_not_in_use():
    greyhawk, bx = (Fight(preset, [ANN, ORC]).do("start") for preset in ("greyhawk", "bx"))
    assert "'dance'" in refusal(greyhawk, "declare", combatants=["ann"], action="move", also=["dance"])
    assert "only one action" in refusal(bx, "declare", combatants=["ann"], action="attack", also=["other"])
