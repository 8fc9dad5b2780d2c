"""After an outage, the service takes up the round that the table reached without it."""

import pytest

from tests.support.fight import Fight, orc, pc

TOTALS = {"fighter": 2, "orc": 4, "mage": 7}


@pytest.fixture(params=["setup", "declare", "act"])
def fight(request):
    fight = Fight("pahvelorn", [pc("fighter", "fighter"), pc("mage", "magic-user"), orc()])
    for command in {"setup": [], "declare": ["start"], "act": ["start", "roll"]}[request.param]:
        fight.do(command)
    return fight


@pytest.mark.parametrize("number", [1, 5])
def test_part_of_the_way_through_a_round(fight, number):
    fight.do("adopt", round=number, totals=TOTALS, active="orc")
    assert (fight.when, fight.totals, fight.active) == (("act", number), TOTALS, {"orc"})
    assert fight.do("next").active == {"mage"}
    assert fight.do("next").when == ("declare", number + 1)


def test_a_round_without_numbers_opens_with_declarations(fight):
    assert (fight.do("adopt", round=5).when, fight.view["waiting"]) == (("declare", 5), ["mage"])


def test_a_latecomer_shares_an_adopted_count(fight):
    fight.do("adopt", round=5, totals=TOTALS, active="fighter")
    fight.do("roster", set=[orc("grunt"), pc("dog", leader="mage")])
    assert fight.totals == TOTALS | {"grunt": 4, "dog": 7}


def test_whoever_has_no_number_gets_a_die(fight):
    fight.do("adopt", round=5, totals={"orc": 0}, active="orc", dice={"mage": 2, "fighter": 3})
    assert fight.totals == {"orc": 0, "mage": 2, "fighter": 3}


def test_it_can_be_undone(fight):
    before = fight.when, fight.totals
    fight.do("adopt", round=5, totals=TOTALS, active="orc").do("undo")
    assert (fight.when, fight.totals) == before


def test_undo_names_the_taking_up_and_not_what_ran_out_in_it(fight):
    fight.give("blessed", "fighter", rounds=2).do("adopt", round=5)
    assert fight.do("undo").text == "Undone: Roundcaller takes up round 5 as the table left it."
