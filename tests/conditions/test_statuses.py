"""Conditions and a token's statuses follow each other, with no echo."""

import pytest

from tests.support.fight import Fight, orc, pc


@pytest.fixture(params=[{}, {"character": "Token.orc"}], ids=["this fight's", "a character's"])
def fight(request):
    return Fight("pahvelorn", [pc("ann", "fighter"), orc() | {"statuses": []} | request.param]).rolled(ann=1, orc=4)


def told(fight):
    """What the last command asks of tokens."""
    return [(effect["kind"], effect["status"]) for effect in fight.last["referee"]["effects"] if "status" in effect]


def test_a_status_gives_the_condition_and_takes_it_away(fight):
    assert (fight.set("orc", statuses=["sleep", "prone"]).conditions("orc"), told(fight)) == ({"asleep": None}, [])
    assert (fight.set("orc", statuses=["prone"]).conditions("orc"), told(fight)) == ({}, [])


def test_a_condition_shows_on_the_token_and_keeps_its_time(fight):
    assert told(fight.give("protected", "orc", rounds=1)) == [("condition", "holyShield")]
    assert fight.set("orc", statuses=[]).conditions("orc") == {"protected": 1}
    assert (fight.set("orc", statuses=["holyShield"]).conditions("orc"), told(fight)) == ({"protected": 1}, [])
    assert told(fight.do("next_round")) == [("condition-ended", "holyShield")]
    assert (fight.set("orc", statuses=["holyShield"]).conditions("orc"), told(fight)) == ({}, [])


def test_clearing_a_status_that_the_token_gave(fight):
    assert told(fight.set("orc", statuses=["sleep"]).give("asleep", "orc", clear=True)) == [
        ("condition-ended", "sleep")
    ]
    fight.set("orc", statuses=[]).do("undo")
    assert (fight.conditions("orc"), told(fight)) == ({"asleep": None}, [("condition", "sleep")])


def test_undo_takes_a_condition_off_the_token(fight):
    fight.give("asleep", "orc").set("orc", statuses=["sleep"]).do("undo")
    assert (fight.conditions("orc"), told(fight)) == ({}, [("condition-ended", "sleep")])


def test_undoing_something_else_leaves_a_status_alone(fight):
    fight.attack("ann", "orc", 2).set("orc", statuses=["blind"]).do("undo")
    assert (fight.conditions("orc"), told(fight)) == ({"blinded": None}, [])


def test_undoing_something_else_does_not_bring_back_a_removed_status(fight):
    fight.give("blinded", "orc").set("orc", statuses=["blind"]).attack("ann", "orc", 2).set("orc", statuses=[])
    assert (fight.do("undo").conditions("orc"), told(fight)) == ({}, [])


def test_a_status_that_was_removed_between_fights_ends_the_condition():
    ann = pc("ann") | {"character": "Actor.ann"}
    first = Fight("pahvelorn", [ann]).give("blessed", "ann", rounds=9).give("blinded", "ann").do("end")
    second = Fight("pahvelorn", [ann | {"statuses": ["bless"]}], table=first.table)
    assert (second.conditions("ann"), told(second)) == ({"blessed": 9}, [])


@pytest.mark.parametrize("removed_again", [True, False])
def test_undo_gives_back_a_spell_that_a_status_cost(removed_again):
    mage = pc("mage", "magic-user") | {"statuses": [], "character": "Actor.mage"}
    fight = Fight("bx", [mage, orc()]).do("start").declare("mage", "cast", spell="Sleep").rolled(mage=1, orc=5)
    assert fight.set("mage", statuses=["sleep"]).effects("spell-lost")
    if removed_again:
        fight.set("mage", statuses=[])
    assert len(fight.restarted().do("undo").effects("spell-restored")) == 1
    assert (fight.marks("mage"), "asleep" in fight.conditions("mage")) == (["casting"], not removed_again)
    assert fight.set("mage", statuses=[]).do("next").do("next").active == {"mage"}
