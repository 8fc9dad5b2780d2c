"""Whole rounds spent aiming a missile weapon help the next shot at that target."""

import pytest

from tests.support.fight import Fight, applied, foe, pc


def archery(weapon="missile", **variants):
    return Fight("talislanta", [pc("archer", weapon=weapon), foe("stag"), foe("boar")], **variants).do("start")


def aimed(*targets):
    fight = archery()
    for target in targets:
        fight.declare("archer", "aim", target=target).do("roll").do("next_round")
    return fight


def bonus(fight, target="stag"):
    return applied(fight.attack("archer", target).roll("attack")).get("taking-aim", 0)


@pytest.mark.parametrize(("rounds", "expected"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 4)])
def test_one_a_round_at_most_four_for_one_shot(rounds, expected):
    fight = aimed(*["stag"] * rounds).do("roll")
    assert [bonus(fight), bonus(fight)] == [expected, 0]


def test_the_aimed_weapon_is_ready():
    assert applied(aimed("stag").do("roll").row("archer")) == {"ready-missile": 5}


def test_so_is_an_arrow_that_was_drawn_and_not_shot():
    fight = archery().declare("archer", "attack").do("roll")
    assert applied(fight.row("archer")) == {"draw-weapon": -5}
    assert applied(fight.do("next_round").do("roll").row("archer")) == {"ready-missile": 5}
    assert applied(fight.attack("archer", "stag").do("next_round").do("roll").row("archer")) == {"draw-weapon": -5}


def test_the_form_knows_how_ready_the_bow_is_after_another_weapon_was_declared():
    fight = aimed("stag").declare("archer", "attack", weapon="staff")
    assert fight.starts_from("archer", "declare.weapon.missile") == {"ready": True}


def test_it_is_for_one_target_and_another_starts_over():
    assert bonus(aimed("stag").do("roll"), "boar") == 0
    assert bonus(aimed("boar", "boar", "stag").do("roll")) == 1


def test_a_shot_at_another_loses_it():
    assert bonus(aimed("stag").do("roll").attack("archer", "boar")) == 0


def test_so_does_being_disarmed_after_the_aim_or_during_it():
    assert bonus(aimed("stag").do("roll").give("disarmed", "archer").give("disarmed", "archer", clear=True)) == 0
    fight = archery().declare("archer", "aim", target="stag").do("roll").give("disarmed", "archer").do("next_round")
    assert bonus(fight.give("disarmed", "archer", clear=True).do("roll")) == 0


def test_a_round_on_anything_else_loses_it():
    assert bonus(aimed("stag").declare("archer", "other").do("roll").do("next_round").do("roll")) == 0


def test_so_does_being_struck_down():
    fight = aimed("stag").set("archer", defeated=True).do("roll").do("next_round").set("archer", defeated=False)
    assert bonus(fight.do("roll")) == 0


def down_and_up(fight):
    return fight.set("archer", defeated=True).set("archer", defeated=False)


def disarmed_and_armed(fight):
    return fight.give("disarmed", "archer").give("disarmed", "archer", clear=True)


@pytest.mark.parametrize("mishap", [down_and_up, disarmed_and_armed])
def test_recovering_within_the_round_brings_back_no_aim(mishap):
    assert bonus(mishap(aimed("stag")).do("roll")) == 0
    assert bonus(mishap(aimed("stag").rolled(archer=1, stag=20))) == 0
    fight = mishap(aimed("stag").declare("archer", "aim", target="stag").rolled(archer=1, stag=20))
    assert "aiming" not in fight.view["combatants"]["archer"].get("marks", [])
    assert bonus(fight.do("next_round").do("roll")) == 0


def test_an_archer_who_falls_on_a_tie_has_the_aimed_shot():
    fight = Fight("talislanta", [foe("archer", weapon="missile"), pc("ann")], ties="simultaneous").do("start")
    fight.declare("archer", "aim", target="ann").do("roll").do("next_round").rolled(archer=5, ann=10)
    assert fight.totals["archer"] == fight.totals["ann"]
    assert bonus(fight.set("archer", defeated=True), "ann") == 1


def test_undoing_the_blow_that_felled_an_archer_returns_the_aim():
    fight = aimed("stag").rolled(archer=1, stag=20).attack("stag", "archer", 20).set("archer", defeated=True)
    assert bonus(fight.do("undo").set("archer", defeated=False)) == 1


def test_no_other_action_that_round():
    fight = archery(declare_spells=False).declare("archer", "aim", target="stag").do("roll")
    assert fight.refused("attack", combatant="archer", target="stag") == "taking-aim"
    assert fight.refused("cast", combatant="archer") == "taking-aim"


@pytest.mark.parametrize(
    ("weapon", "target", "on"),
    [("thrown", "stag", True), ("staff", "stag", True), ("missile", "archer", True), ("missile", "stag", False)],
)
def test_it_needs_a_bow_somebody_else_and_the_rule(weapon, target, on):
    fight = archery(weapon, taking_aim=on)
    assert fight.refused("declare", combatants=["archer"], action="aim", target=target) == "taking-aim"


@pytest.mark.parametrize(
    ("command", "args"),
    [("roster", {"remove": ["stag"]}), ("rules", {"preset": "talislanta", "variants": {"taking-aim": False}})],
)
def test_a_standing_aim_ends_with_its_target_or_its_rule(command, args):
    fight = archery().declare("archer", "aim", target="stag", standing=True).do("roll")
    assert "archer" in fight.do(command, **args).do("next_round").view["waiting"]
