"""The house rules that ship as switches."""

import pytest

from roundcaller.packs import shipped_book
from tests.sheets.samples import changed, ose_armor, ose_character, ose_weapon
from tests.support.fight import Fight, applied
from tests.triggers.duel import ada, an_orc, blow, duel, wounds


@pytest.mark.parametrize(
    ("variants", "face", "faces", "dealt"),
    [
        ({}, 20, [2], 2),
        ({"critical_hits": "double"}, 19, [2], 2),
        ({"critical_hits": "double"}, 20, [2], 4),
        ({"critical_hits": "maximum"}, 20, [2], 6),
        ({"exploding_damage": True}, 19, [6, 6, 2], 14),
        ({"two_handed_damage": True}, 19, [2, 5], 5),
    ],
)
def test_damage(variants, face, faces, dealt):
    fight = duel(None, ada(weapon="two-handed"), an_orc(hit_points=30), **variants)
    assert wounds(blow(fight, "ada", "orc", faces, face)) == [("orc", dealt)]


def test_a_fumble_rolls_on_its_table():
    assert wounds(duel(fumbles=True).attack("ada", "orc", 2, dice={"check": 5})) == []
    assert wounds(duel(fumbles=True).attack("ada", "orc", 1, dice={"check": 5})) == [("ada", 1)]


def test_the_worst_fumble_costs_the_next_turn():
    fight = duel(fumbles=True).attack("ada", "orc", 1, dice={"check": 6})
    assert fight.do("next_round").rolled(ada=6, orc=1).active == {"orc"}
    assert fight.do("next_round").rolled(ada=6, orc=1).active == {"ada"}


def test_a_splintered_shield_stops_one_blow_and_its_armor_class_is_lost_once():
    def with_shield(equipped):
        shield = ose_armor("Shield +1", 2, "shield", equipped)
        return {**ada(), "facts": {}, "sheet": ose_character(ac=7 if equipped else 9, items=[shield])}

    fight = Fight("bx-side", [an_orc()], steps=False, splintered_shields=True)
    fight.do("roster", system="ose", set=[with_shield(True)]).rolled(ada=1, orc=6)
    assert wounds(blow(fight, "orc", "ada", 4).answer("Yes", by="ada")) == []
    assert wounds(blow(fight, "orc", "ada", 4, face=10)) == [("ada", 4)]
    assert applied(fight.roll("attack")) == {"splintered-shield": 2}
    fight.do("roster", set=[with_shield(False)])
    assert applied(fight.attack("orc", "ada", 2).roll("attack")) == {}


def may_attack(fight, target):
    return fight.send(fight.frame("attack", by="ada", combatant="ada", target=target))["type"] == "result"


@pytest.mark.parametrize(("damage", "again"), [(3, False), (4, True)])
def test_cleave(damage, again):
    fight = duel(None, ada(), an_orc("one", 4), an_orc("two", 40), cleave=True)
    assert may_attack(blow(fight, "ada", "one", damage), "two") is again
    assert not may_attack(fight, "two")


def test_sweep_gives_one_attack_for_each_level_against_the_weak_alone():
    fight = duel(None, ada(level=3), an_orc(hit_points=99, hit_dice=1), an_orc("ogre", 99, hit_dice=4), sweep=True)
    assert [may_attack(fight, one) for one in ("orc", "ogre", "orc", "orc", "orc")] == [True, False, True, True, False]
    fight.do("next_round").rolled(ada=6, orc=1)
    assert [may_attack(fight, one) for one in ("ogre", "orc")] == [True, False]


def test_escalation():
    fight, bonuses = duel(escalation=True), []
    for _ in range(8):
        bonuses.append(applied(fight.attack("ada", "orc", 1).roll("attack")).get("escalation", 0))
        assert applied(fight.attack("orc", "ada", 1).roll("attack")) == {}
        fight.do("next_round").rolled(ada=6, orc=1)
    assert bonuses == [0, 1, 2, 3, 4, 5, 6, 6]


def test_a_charge_helps_both_sides_for_the_round():
    assert duel().refused("attack", combatant="ada", target="orc", maneuver="charge") == "charge"
    fight = duel(charge=True)
    assert applied(fight.attack("ada", "orc", 2, maneuver="charge").roll("attack")) == {"charge": 2}
    assert applied(fight.attack("orc", "ada", 2).roll("attack")) == {"charging-target": 1}
    assert applied(fight.do("next_round").rolled(ada=1, orc=6).attack("orc", "ada", 2).roll("attack")) == {}


def test_a_shot_is_no_charge_for_either_side():
    fight = duel(None, ada(weapon="missile"), an_orc(), charge=True)
    assert applied(fight.attack("ada", "orc", 2, maneuver="charge").roll("attack")) == {}
    assert applied(fight.attack("orc", "ada", 2).roll("attack")) == {}


@pytest.mark.parametrize(("weapon", "bonus"), [("Mace", 1), ("Sword", -2), ("Spear", -1), ("Whip", 0)])
def test_weapon_against_plate(weapon, bonus):
    fight = Fight("bx-side", [an_orc(armor="heavy")], steps=False, weapon_against_armor=True)
    fight.do("roster", system="ose", set=[{**ada(), "sheet": ose_character(items=[ose_weapon(weapon)])}])
    assert (
        applied(fight.rolled(ada=6, orc=1).attack("ada", "orc", 2).roll("attack")).get("weapon-against-armor", 0)
        == bonus
    )


@pytest.mark.parametrize(("face", "dies"), [(11, True), (12, False)])
def test_a_save_against_death(face, dies):
    fight = blow(
        duel(None, ada(3), an_orc(), first="hostile", at_zero="death-save"), "orc", "ada", 3, dice={"save": face}
    )
    assert bool(fight.effects("defeated")) is dies and "unconscious" in fight.conditions("ada")
    assert fight.do("undo").conditions("ada") == {}


@pytest.mark.parametrize("floor", [0, None])
def test_the_bleeding_die_at_ten_below_whether_or_not_the_sheet_stops_at_zero(floor):
    fight = duel(None, {**ada(1), "min_hit_points": floor}, an_orc(), first="hostile", at_zero="bleeding")
    blow(fight, "orc", "ada", 6)
    died = []
    for _ in range(5):
        assert wounds(fight.do("next_round")) == [("ada", 1)]
        died.append(bool(fight.effects("defeated")))
        fight.rolled(orc=3)
    assert died == [False] * 4 + [True]


@pytest.mark.parametrize("rule", ["death-save", "bleeding", "dismemberment"])
@pytest.mark.parametrize("retainer", [False, True])
def test_a_players_second_character_falls_as_a_character_and_a_retainer_does_not(rule, retainer):
    sheet = changed(ose_character(), {"system.retainer.enabled": retainer})
    second = ada(1) | {"id": "bo", "name": "Bo", "character": "bo-actor", "follower": True, "sheet": sheet}
    fight = Fight("bx-side", at_zero=rule).do("roster", system="ose", set=[ada(), second, an_orc()])
    assert fight.rolled(ada=1, orc=3).view["combatants"]["bo"]["leader"] == "ada"
    assert ("unconscious" in blow(fight, "orc", "bo", 2).conditions("bo")) is not retainer


@pytest.mark.parametrize(("rule", "needed"), [("bleeding", 7), ("ask", 1)])
def test_a_cure_makes_up_what_was_bled_though_damage_usually_stops_at_zero(rule, needed):
    fight = Fight("bx-side", at_zero=rule).do("roster", system="ose", set=[{**ada(10), "min_hit_points": 0}, an_orc()])
    fight.rolled(ada=1, orc=3).do("affect", targets=["ada"], damage="15").give("unconscious", "ada").do("next_round")
    asked = "Ada is unconscious, and has hit points again."
    assert asked not in fight.do("affect", targets=["ada"], heal=str(needed - 1)).prompts()
    assert asked in fight.do("affect", targets=["ada"], heal="1").prompts()


def test_a_bandage_stops_the_bleeding():
    fight = blow(duel(None, ada(1), an_orc(), first="hostile", at_zero="bleeding"), "orc", "ada", 2)
    assert wounds(fight.give("bleeding-out", "ada", clear=True).do("next_round")) == []


@pytest.mark.parametrize(("damage", "dies"), [(3, False), (4, True)])
def test_an_injury_adds_the_overkill(damage, dies):
    fight = duel(None, ada(1), an_orc(), first="hostile", at_zero="dismemberment")
    assert bool(blow(fight, "orc", "ada", damage, dice={"check": [6, 6]}).effects("defeated")) is dies


def test_every_switch_is_off_in_every_preset():
    book = shipped_book()
    switches = {name for name, spec in book.variants.items() if spec.pack in ("Attacks", "Damage", "Wounds and dying")}
    assert len(switches) == 11
    assert {book.variants[name].default for name in switches} == {False, "off", "ask"}
    assert not any(switches & preset.variants.keys() for preset in book.presets.values())


def test_a_game_system_that_calls_anyone_at_zero_defeated_stops_no_house_rule():
    fight = duel(None, {**ada(2), "min_hit_points": 0}, an_orc(), first="hostile", at_zero="bleeding")
    fight.set("ada", hit_points=0, defeated=True, unmarked=True)
    assert fight.conditions("ada") == {"unconscious": None, "bleeding-out": None}
    assert wounds(fight.do("next_round")) == [("ada", 1)]
    assert wounds(fight.set("ada", unmarked=False).rolled(orc=3).do("next_round")) == []


@pytest.mark.parametrize("rule", ["death-save", "bleeding", "dismemberment"])
def test_the_referee_is_asked_whether_the_healed_wake(rule):
    fight = duel(None, {**ada(2), "min_hit_points": 0}, an_orc(), first="hostile", at_zero=rule)
    asked = "Ada is unconscious, and has hit points again."
    assert asked not in blow(fight, "orc", "ada", 5, dice={"save": 20, "check": [1, 1]}).prompts()
    assert asked in fight.do("affect", targets=["ada"], heal="2").prompts()
    assert "unconscious" not in fight.answer("Wakes").conditions("ada")
    assert asked not in fight.give("unconscious", "ada").prompts()
