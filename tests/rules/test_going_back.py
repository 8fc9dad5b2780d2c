"""Going back a turn takes back play, and nothing else."""

import pytest

from tests.support.fight import Fight, orc, pc

PARTY = [pc("ann", "fighter"), pc("bob", "fighter"), orc()]


def after_an_outage():
    fight = Fight("pahvelorn", PARTY).rolled(ann=1, bob=2, orc=3)
    return fight.do("adopt", round=4, totals={"orc": 1, "bob": 2, "ann": 3}, active="ann")


def test_after_an_outage_it_goes_back_one_turn_at_a_time():
    fight = after_an_outage().do("next").do("undo", to="turn")
    assert [fight.active, *(fight.do("undo", to="turn").active for _ in range(2))] == [{"ann"}, {"bob"}, {"orc"}]
    for to in ("turn", "round"):
        assert "played without Roundcaller" in fight.error("undo", to=to)["message"]
    assert (fight.restarted().when, fight.do("next").active) == (("act", 4), {"bob"})


def test_the_tables_own_dice_are_not_rolled_anew():
    fight = after_an_outage().do("undo").do("adopt", round=4)
    assert fight.do("roll").totals == {"orc": 1, "bob": 2, "ann": 3}


@pytest.mark.parametrize("remember", [True, False])
def test_corrections_of_facts_stay(remember):
    fight = Fight("pahvelorn", PARTY).rolled(ann=1, bob=2, orc=3).do("next").do("next")
    fight.do("correct", combatant="orc", facts={"ac": 2, "morale": 11}, remember=remember)
    for active in ("bob", "ann"):
        facts = fight.do("undo", to="turn").restarted().facts("orc")
        assert (fight.active, facts["ac"], facts["morale"]) == ({active}, 2, 11)


def test_undoing_a_killing_blow_revives_its_victim():
    fight = Fight("pahvelorn", PARTY).rolled().attack("ann", "orc", 20).set("orc", hit_points=0, defeated=True)
    assert [effect["combatant"] for effect in fight.do("undo").effects("revived")] == ["orc"]
