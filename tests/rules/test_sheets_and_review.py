"""Sheets come in through `roster`, and `review` says where each fact came from."""

import pytest

from tests.sheets import samples
from tests.support.fight import Fight, applied, foe, orc, pc

BOW = samples.ose_weapon("Longbow", "1d8", melee=False, missile=True, equipped=True)
DAGGER = samples.ose_weapon("Dagger", "1d4")
GEAR = [BOW, DAGGER, samples.ose_armor("Plate mail", 3), samples.ose_spell("Sleep")]
SHEET = samples.ose_character("Magic-User", ac=3, items=GEAR, dex=14)


def with_sheet(*others, facts=None, **variants):
    mage = {**pc("mage", **facts or {}), "sheet": SHEET}
    return Fight("pahvelorn", **variants).do("roster", system="ose", set=[mage, orc(), *others])


def test_nothing_is_retyped():
    fight = with_sheet().do("start")
    assert fight.view["waiting"] == ["mage"]
    fight.declare("mage", "cast", item="Sleep").do("roll")
    assert applied(fight.row("mage")) == {"dexterity-bonus": -1, "armor-initiative": 3}
    assert "casts Sleep" in fight.do("cast", combatant="mage").text


def test_given_facts_win_over_the_sheet_until_cleared():
    fight = with_sheet(facts={"dexterity": 9})
    assert fight.set("mage", sheet=SHEET).facts("mage")["dexterity"] == 9
    assert fight.set("mage", facts={"dexterity": None}).facts("mage")["dexterity"] == 14


@pytest.mark.parametrize(
    ("facts", "item", "dice"),
    [({}, "Longbow", "1d8"), ({"damage": "1d10"}, "Longbow", "1d10"), ({"damage": "1d10"}, "Dagger", "1d4")],
)
def test_each_weapon_has_its_dice_and_given_facts_describe_the_one_in_hand(facts, item, dice):
    assert with_sheet(facts=facts).attack("mage", "orc", 20, item=item).roll("damage")["dice"] == dice


@pytest.mark.parametrize(("item", "bonus"), [("Longbow", 1), ("Dagger", None)])
def test_aim_helps_only_the_bow(item, bonus):
    fight = with_sheet(taking_aim=True).do("start").declare("mage", "aim", target="orc").do("roll").do("next_round")
    assert applied(fight.do("roll").attack("mage", "orc", item=item).roll("attack")).get("taking-aim") == bonus


def test_equipping_a_weapon_replaces_the_one_last_declared():
    fight = with_sheet().do("start").declare("mage", "attack", weapon="staff").do("roll").do("next_round")
    assert fight.set("mage", sheet=SHEET).facts("mage")["weapon"] == "staff"
    assert fight.set("mage", sheet=SHEET | {"items": [DAGGER]}).facts("mage")["weapon"] == "one-handed"


def test_a_players_monster_follows_their_character():
    fight = with_sheet({**pc("wolf", owner="mage"), "sheet": samples.ose_monster()})
    assert fight.view["combatants"]["wolf"]["leader"] == "mage"


def test_a_system_without_a_map_needs_the_referees_own():
    hero = {**pc("hero"), "sheet": {"type": "character", "system": {"quick": 4}, "items": []}}
    fight = Fight("talislanta", [hero])
    assert fight.error("roster", system="homebrew")["code"] == "invalid"
    assert fight.do("roster", system="homebrew", map={"facts": {"speed": "system.quick"}}).facts("hero")["speed"] == 4


def test_the_review():
    fight = with_sheet(pc("stranger"), foe("blob"), facts={"level": 2})
    review = fight.do("correct", combatant="mage", facts={"morale": 9}).do("review").last["referee"]["review"]
    sources = {"dexterity": "sheet", "level": "given", "morale": "kept", "armor_skill": "default", "speed": "default"}
    assert {name: review["mage"][name]["source"] for name in sources} == sources

    def wanting(one):
        return {name for name, row in review[one].items() if row["needed"] and row["source"] == "missing"}

    assert wanting("blob") == {"ac", "thac0"}
    assert wanting("stranger") == {"ac", "thac0", "class", "level", "armor", "dexterity"}
