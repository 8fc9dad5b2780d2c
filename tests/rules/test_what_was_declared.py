"""What was declared, or carried into a fight, is not forgotten."""

from tests.sheets.samples import ose_character, ose_weapon
from tests.support.fight import Fight, applied, new_table, orc, pc


def damage(fight):
    return [effect["amount"] for effect in fight.effects("damage")]


def test_a_declared_disarm_disarms_unless_the_attack_says_otherwise():
    fight = Fight("talislanta", [pc("ann", damage_rating=6), orc()]).do("start").declare("ann", "disarm").rolled()
    assert fight.starts_from("ann", "attack") == {"disarm": True}
    assert fight.attack("ann", "orc", 19).effects("disarmed") and not damage(fight)
    assert damage(fight.do("undo").attack("ann", "orc", 19, disarm=False)) == [6]


def test_the_form_starts_from_the_aims_target_unless_it_is_now_hidden():
    fight = Fight("talislanta", [pc("ann", weapon="missile"), orc("imp"), orc()]).do("start")
    fight.declare("ann", "aim", target="orc").rolled().do("next_round")
    assert fight.starts_from("ann", "attack") == {"target": "orc"}
    assert "orc" not in fight.set("orc", hidden=True).seen


def test_a_punch_deals_a_punchs_damage():
    fight = Fight("talislanta", [pc("ann", weapon="missile", damage_rating=8, damage_bonus=2), orc()]).do("start")
    assert damage(fight.declare("ann", "attack", weapon="unarmed").rolled().attack("ann", "orc", 15)) == [1 + 2]


def test_claws_are_no_punch():
    fight = Fight("talislanta", [pc("ann"), orc(weapon="unarmed", damage_rating=8)])
    assert damage(fight.attack("orc", "ann", 15)) == [8]


def test_the_declared_kind_of_weapon_is_taken_from_the_sheet():
    bow, sword = ose_weapon("Long bow"), ose_weapon("Sword")
    bow["system"] |= {"damage": "1d6", "bonus": 2, "melee": False, "missile": True, "equipped": True}
    sword["system"] |= {"damage": "1d8", "bonus": 0, "melee": True, "missile": False, "equipped": False}
    ann = pc("ann", thac0=19) | {"sheet": ose_character("Fighter", items=[bow, sword])}
    fight = Fight("pahvelorn").do("roster", system="ose", set=[ann, orc()]).do("start")
    for weapon, dice in (("missile", "1d6"), ("one-handed", "1d8"), ("unarmed", "1d2")):
        fight.declare("ann", "attack", weapon=weapon).rolled().attack("ann", "orc", 20)
        assert fight.roll("damage")["dice"] == dice
        assert ("attack-bonus" in applied(fight.roll("attack"))) == (weapon == "missile")
        fight.do("next_round")


def test_hiding_is_one_state_for_the_character_in_every_fight():
    table, roster = new_table(), [pc("thief", "thief") | {"character": "Actor.t"}, orc()]
    outside = Fight("pahvelorn", roster, table=table).do("hide", combatant="thief", in_melee=False, dice={"hide": 1})
    fight = Fight("pahvelorn", roster, table=table).rolled().attack("thief", "orc", 10)
    assert applied(fight.roll("attack")) == {"backstab": 4}
    assert fight.do("undo").marks("thief") == ["hiding"]
    fight.attack("thief", "orc", 10).do("end")
    assert applied(outside.attack("thief", "orc", 10).roll("attack")) == {}


def test_in_a_fight_hiding_starts_in_melee():
    fight = Fight("pahvelorn", [pc("thief", "thief"), orc()])
    assert fight.starts_from("thief", "hide") is None
    assert fight.rolled().starts_from("thief", "hide") == {"in_melee": True}
