"""The round that the surprised lose, and the roll that decides who they are."""

import pytest

from tests.support.fight import Fight, orc
from tests.support.random_play import BOOK
from tests.turns.table import ANN, MAGE, ORC, refusal, rest_of_round, with_dice, without_dice


def surprised(fight):
    return {one for one in fight.view["combatants"] if "surprised" in fight.marks(one)}


@pytest.mark.parametrize("preset", BOOK.presets)
def test_the_surprised_are_not_asked_and_have_no_turn_for_one_round(preset):
    fight = Fight(preset, [MAGE, ORC], surprise_round=True).do("surprise", combatants=["mage"]).do("start")
    with_dice(fight, 2)
    assert "mage" not in fight.view["waiting"]
    assert {turn.split()[-1] for turn in rest_of_round(fight.rolled())} == {"orc"}
    with_dice(fight, 2)
    assert "mage" in " ".join(rest_of_round(fight.rolled()))


def test_with_the_variant_off_the_surprised_keep_their_turn():
    fight = Fight("talislanta", [ANN, ORC]).do("surprise", combatants=["ann"])
    assert rest_of_round(fight.rolled(ann=10, orc=8)) == ["orc", "ann"]


def test_if_all_are_marked_the_round_passes():
    fight = Fight("bx", [ANN, ORC], roll_when="declared").do("surprise", combatants=["ann", "orc"]).do("start")
    assert fight.when == ("act", 2) and "Nobody has a turn in round 1" in fight.text


@pytest.mark.parametrize(
    ("party", "hostile", "caught"),
    [(1, 3, {"ann", "mage"}), (2, 6, {"ann", "mage"}), (3, 2, {"orc"}), (3, 3, set()), (1, 2, set())],
)
def test_a_side_is_surprised_on_one_or_two_unless_all_are(party, hostile, caught):
    fight = Fight("bx", [ANN, MAGE, ORC]).do("roll_surprise", dice={"mage": party, "orc": hostile})
    assert surprised(fight) == caught


def test_only_the_referee_rolls_it_before_the_fight_and_where_surprise_is_in_use():
    fight = Fight("bx", [ANN, ORC])
    assert "Only the referee" in refusal(fight, "roll_surprise", by="ann")
    assert "not possible now" in refusal(fight.do("start"), "roll_surprise")
    assert "is off" in refusal(Fight("knave", [ANN, ORC]), "roll_surprise")


def test_undo_takes_the_marks_back_and_keeps_the_dice():
    fight = Fight("bx", [ANN, ORC])
    with_dice(fight, 5, 1)
    assert surprised(fight.do("roll_surprise").do("undo")) == set()
    assert surprised(without_dice(fight).do("roll_surprise")) == {"orc"}


@pytest.mark.parametrize("face", [1, 5])
def test_the_players_hear_nothing_of_a_hidden_sides_die(face):
    fight = Fight("bx", [ANN, orc("lurker", hidden=True)]).do("roll_surprise", dice={"ann": 4, "lurker": face})
    assert [line["text"] for line in fight.last["public"]["lines"]] == ["Ann: 4 for surprise."]
