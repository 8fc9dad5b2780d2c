"""What a monster's attacks do besides their damage, its breath, its regeneration and its place in the round."""

import pytest

from tests.monsters.crypt import ability, amounts, attack, claws, crypt, hero, monster, next_round, strike
from tests.sheets.samples import ose_spell
from tests.support.fight import Fight
from tests.triggers.duel import wounds

FANGS, CLAW = attack("Bite", save="death"), attack("Claw", times=2)
GHOUL = (
    attack("Claw", save="paralysis"),
    ability("Paralysis", "For [[/r 2d4]] turns (<b>save versus paralysis</b>). Elves are immune to this paralysis."),
)
DRAGON = (
    CLAW,
    attack("Breath", "0", "A cone of fire.", "breath") | {"_id": "Breath"},
    ability("Breath", "Can be used up to two times per day. It deals damage equal to the beast’s current hit points."),
    ability("Scorching", "Against its breath, save vs. breath for half."),
)
TROLL = (
    ability("Regeneration", "3 rounds after being damaged, start regaining 3hp per round."),
    ability("Scars", "Damage from fire or acid cannot be regenerated."),
)


def test_poison_kills_on_a_failed_save_and_goes_only_with_the_bite():
    fight = crypt(monster(CLAW, FANGS, ability("Poison", "Causes death (save vs poison).")), first="foes")
    assert not claws(fight, "Claw").rolls("save")
    assert len(claws(fight, "Bite", save=12).rolls("save")) == 1 and not fight.effects("defeated")
    assert claws(fight, "Bite", save=11).effects("defeated") and not fight.answers("condition")


def test_a_slow_poison_has_its_bonus_and_kills_when_the_time_is_up():
    venom = ability("Poison", "Causes death in 1 turn (save versus poison with a +2 bonus).")
    fight = crypt(monster(FANGS, venom), first="foes")
    assert not claws(fight, "Bite", save=10).conditions("ada")
    assert claws(fight, "Bite", save=9).conditions("ada") == {"dying-of-poison": 60}
    for _ in range(59):
        next_round(fight)
    assert not fight.view["combatants"]["ada"].get("out")
    assert fight.do("next").do("next").effects("defeated")


def test_a_failed_save_against_an_unread_poison_offers_death():
    fight = claws(crypt(monster(FANGS), first="foes"), "Bite", save=2)
    assert {"Poisoned", "Dead"} <= {*next(labels for text, labels in fight.prompts().items() if "failed" in text)}
    assert fight.answer("Dead").effects("defeated") and not fight.answers("condition")


@pytest.mark.parametrize(("class_", "rounds"), [("Fighter", 300), ("Half-Elf", 300), ("Elf", None), ("Elfe", None)])
def test_paralysis_lasts_its_dice_and_spares_elves(class_, rounds):
    fight = claws(crypt(hero("ada", class_), monster(*GHOUL), first="foes"), "Claw", save=2, check=[2, 3])
    assert fight.conditions("ada").get("paralyzed") == rounds
    assert bool(fight.rolls("save")) == bool(rounds) == ("Turns that it lasts: 5." in fight.text)


def test_a_touch_drains_a_level():
    drain = ability("Energy drain", "Whoever is touched permanently loses one experience level, and all that it gave.")
    fight = crypt(monster(attack("Touch", "0"), drain), first="foes").attack("it", "ada", 19)
    assert "One level is drained" in fight.text and "drained" in fight.conditions("ada")


def test_a_hug_follows_both_paws_on_one_victim_in_one_round():
    hug = ability("Hug", "If a victim is hit by both paws, it hugs for an extra [[/r 2d8]] automatic damage.")
    fight = crypt(hero(), hero("bob"), monster(CLAW, attack("Bite"), hug), first="foes")
    for weapon, target in (("Claw", "bob"), ("Bite", "ada"), ("Claw", "ada")):
        assert len(wounds(claws(fight, weapon, target=target))) == 1
    assert wounds(claws(fight, "Claw", [1, 5, 6])) == [("ada", 1), ("ada", 11)]
    next_round(fight)
    assert len(wounds(claws(fight, "Claw"))) == 1


def test_blood_is_sucked_each_later_round_until_it_dies():
    sucking = ability("Blood sucking", "On a hit it attaches and feeds: 2 automatic damage per round.")
    fight = crypt(monster(attack("Beak"), sucking, hit_points=4), first="foes")
    assert wounds(claws(fight, "Beak")) == [("ada", 1)]
    assert [amounts(next_round(fight), "damage") for _ in range(2)] == [[2], [2]]
    strike(fight.do("next"), "Sword")
    assert not wounds(fight.do("next"))


def test_a_troll_heals_from_the_third_round_after_but_not_its_burns():
    fight = strike(strike(crypt(monster(*TROLL)), "Sword", 5), "Torch", 6)
    assert [amounts(next_round(fight), "heal") for _ in range(5)] == [[], [], [3], [2], []]


def test_a_troll_that_has_healed_waits_again():
    fight = strike(crypt(monster(*TROLL)), "Sword", 2)
    assert [amounts(next_round(fight), "heal") for _ in range(3)] == [[], [], [2]]
    strike(fight, "Sword", 1)
    assert [amounts(next_round(fight), "heal") for _ in range(3)] == [[], [], [1]]


def breathe(fight, **more):
    return fight.do("use_weapon", combatant="it", item="Breath", target="ada", others=["bob"], **more)


def test_a_breath_deals_its_hit_points_with_no_roll_to_hit_and_is_counted():
    fight = strike(crypt(hero(), hero("bob"), monster(*DRAGON, hit_points=15)), "Sword").do("next")
    assert wounds(breathe(fight, dice={"save": [20, 2]})) == [("ada", 5), ("bob", 11)] and not fight.rolls("attack")
    fight.do("attack_all", combatants=["it"], targets=["ada", "bob"], item="Breath", dice={"save": [2, 2]})
    assert wounds(fight) == [("ada", 11), ("bob", 11)]
    assert "no breath left" in fight.error("attack", combatant="it", target="ada", item="Breath")["message"]
    breathe(fight.do("undo"))
    breathe(fight.do("rest", combatants=["it"]))


def test_only_a_breath_takes_several_targets():
    fight = crypt(hero(), hero("bob"), monster(*DRAGON), first="foes")
    assert (
        "one target" in fight.error("use_weapon", combatant="it", item="Claw", target="ada", others=["bob"])["message"]
    )


def test_a_breath_that_the_sheet_does_not_explain_is_asked_about_once():
    fight = breathe(crypt(hero(), hero("bob"), monster(attack("Breath", "2d6")), first="foes"))
    assert not wounds(fight)
    fight.restarted().answer("2d6, save against breath for half", dice={"damage": [4, 4], "save": [20, 2]})
    assert wounds(fight) == [("ada", 4), ("bob", 8)]
    assert len(wounds(breathe(fight))) == 2


def test_such_a_breath_can_be_called_off():
    fight = breathe(crypt(hero(), hero("bob"), monster(attack("Breath", "0")), first="foes")).answer("Cancel")
    assert fight.do("next").active == {"ada", "bob"}


def test_a_gaze_that_is_only_an_ability_can_be_used():
    gaze = ability("Gaze", "Whoever meets its gaze is turned to stone (save versus petrify).")
    fight = crypt(monster(CLAW, gaze), first="foes").attack("it", "ada", item="Gaze", dice={"save": 2})
    assert "petrified" in fight.conditions("ada")


@pytest.mark.parametrize("preset", ["bx-side", "bx-individual", "pahvelorn"])
@pytest.mark.parametrize(("text", "place"), [("Always lose (no roll).", -1), ("Always gains initiative.", 0)])
def test_some_always_lose_or_win_initiative(preset, text, place):
    for face in (1, 6):
        fight = Fight(preset).do(
            "roster", system="ose", set=[hero(), monster(ability("Initiative", text)), monster(name="orc")]
        )
        assert fight.rolled(ada=7 - face, it=face).ranks[place] == {"it"}


def test_a_place_that_is_fixed_after_the_dice_counts_from_the_next_round():
    fight = Fight("bx-individual").do("roster", system="ose", set=[hero(), monster()]).rolled(ada=1, it=6)
    fight.do("correct", combatant="it", facts={"traits": "always-last"})
    assert fight.do("roster", set=[monster(name="orc")], dice={"orc": 4}).ranks == [{"it"}, {"orc"}, {"ada"}]
    assert fight.do("next_round").rolled(ada=1, it=6, orc=4).ranks[-1] == {"it"}


@pytest.mark.parametrize(
    ("text", "with_an_orc", "caught"),
    [
        ("On a 1–4, due to stealth.", False, True),
        ("On a 1–4, due to stealth.", True, False),
        ("On a 1–4, in woods.", False, False),
    ],
)
def test_better_surprise(text, with_an_orc, caught):
    roster = [hero(), monster(ability("Surprise", text)), *[monster(name="orc")] * with_an_orc]
    fight = Fight("bx").do("roster", system="ose", set=roster).do("roll_surprise", dice={"ada": 4, "it": 6})
    assert ("surprised" in fight.marks("ada")) == caught
    assert ("woods" in fight.text) == ("woods" in text) and "woods" not in fight.seen


def test_dice_that_are_typed_for_a_breath_count():
    fight = crypt(monster(*DRAGON), first="foes")
    fight.attack("it", "ada", item="Breath", damage="2d6", dice={"damage": [3, 4], "save": 2})
    assert wounds(fight) == [("ada", 7)]


def test_a_troll_that_is_wounded_on_its_sheet_waits_as_long():
    fight = crypt(monster(*TROLL)).set("it", hit_points=20)
    assert [amounts(next_round(fight), "heal") for _ in range(3)] == [[], [], [3]]


def test_a_monster_is_asked_once_at_which_level_it_casts():
    fight = crypt(monster(ose_spell("Fire Ball", 2)), first="foes")
    cast = {"combatant": "it", "item": "FireBall", "targets": ["ada"], "override": True}
    assert not fight.do("use_spell", **cast).effects("spell-cast")
    assert fight.answer("Level 4, as its hit dice").roll("damage")["dice"] == "4d6"
    assert fight.do("use_spell", **cast).roll("damage")["dice"] == "4d6"
