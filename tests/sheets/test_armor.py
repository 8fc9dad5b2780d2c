"""Which armor is worn, and its category, on synthetic sheets."""

import pytest

from tests.sheets import samples as s


@pytest.mark.parametrize(
    ("name", "ac", "kind", "category", "guess"),
    [
        ("Leather", 7, "light", "light", None),
        ("Chainmail", 5, "heavy", "medium", None),
        ("Plate mail", 3, "heavy", "heavy", None),
        ("Chain and shield", 5, "heavy", "medium", None),
        ("Ring mail", 6, "light", "medium", "from the name “Ring mail”"),
        ("Chainmail +2", 3, "heavy", "medium", "from the name “Chainmail +2”"),
        ("Kettenhemd", 5, "heavy", "medium", "from the name “Kettenhemd”"),
        ("Byrnie", 5, "heavy", "medium", "from the base AC of “Byrnie”"),
        ("Panoply", 3, "heavy", "heavy", "from the base AC of “Panoply”"),
    ],
)
def test_the_category_goes_by_name_and_then_by_base_ac(read, name, ac, kind, category, guess):
    reading = read("ose", s.ose_character(ac=ac, items=[s.ose_armor(name, ac, kind)]))
    assert (reading["facts"]["armor"], reading["guessed"].get("armor")) == (category, guess)


def test_armor_in_the_pack_does_not_count(read):
    plate = s.ose_armor("Plate mail", 3, equipped=False)
    assert read("ose", s.ose_character(items=[plate]))["facts"]["armor"] == "none"
    assert read("ose", s.ose_character(items=[plate, s.ose_armor("Leather", 7)]))["facts"]["armor"] == "light"


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("ose", s.ose_character(ac=8, items=[s.ose_armor("Pavise", 1, "shield")])),
        ("acks", s.acks_character(items=[s.acks_armor("Heavy Helmet", None, "heavy"), s.acks_armor("Casque", None)])),
        ("basicfantasyrpg", s.basic_fantasy_character(armor_class=12, items=[s.basic_fantasy_armor("Shield", 1)])),
        ("basicfantasyrpg", s.basic_fantasy_character(armor_class=12, items=[s.basic_fantasy_armor("Ring +1", 1)])),
        ("swords-wizardry", s.swords_wizardry_character(ac=8, items=[s.swords_wizardry_armor("Shield", 1)])),
    ],
)
def test_shields_helmets_and_charms_are_not_armor(read, system, sheet):
    assert read(system, sheet)["facts"]["armor"] == "none"


def test_acks_calls_chain_light(read):
    items = [s.acks_armor("Heavy Helmet", None, "heavy"), s.acks_armor("Chain Mail Armor", 4, "light")]
    assert read("acks", s.acks_character(aac=4, items=items))["facts"]["armor"] == "medium"


@pytest.mark.parametrize(
    ("armor_class", "carried", "category"),
    [
        (15, {"Chain Mail": 15}, "medium"),
        (13, {"Plate Mail": 17, "Leather Armor": 13}, "light"),
        (18, {"Leather Armor": 13, "Plate Mail": 17, "Shield": 1}, "heavy"),
        (11, {"Plate Mail": 17}, "none"),
        (17, {}, "heavy"),
        (14, {}, "light"),
    ],
)
def test_with_no_equipped_flag_the_typed_ac_decides(read, armor_class, carried, category):
    items = [s.basic_fantasy_armor(*entry) for entry in carried.items()]
    reading = read("basicfantasyrpg", s.basic_fantasy_character(armor_class=armor_class, items=items))
    assert reading["facts"]["armor"] == category
    assert "armor" in reading["guessed"]


def test_dexterity_is_not_mistaken_for_armor(read):
    reading = read("basicfantasyrpg", s.basic_fantasy_character(armor_class=14, dex=18))
    assert (reading["facts"]["armor"], reading["guessed"]) == ("none", {})


@pytest.mark.parametrize(
    ("name", "effect", "category"), [("Cuir", 2, "light"), ("Ring", 3, "medium"), ("Harnois", 6, "heavy")]
)
def test_swords_and_wizardry_gives_armor_as_an_effect(read, name, effect, category):
    sheet = s.swords_wizardry_character(ac=9 - effect, items=[s.swords_wizardry_armor(name, effect)])
    assert read("swords-wizardry", sheet)["facts"]["armor"] == category


def test_an_exports_stored_ac_of_0_is_worked_out_again(read):
    ose = s.ose_export(items=[s.ose_armor("Chainmail", 5), s.ose_armor("Shield", 1, "shield")], dex=13)
    acks = s.acks_character(aac=0, items=[s.acks_armor("Chain", 4), s.acks_armor("Shield", 1, "shield")], dex=13)
    for reading in read("ose", ose), read("acks", acks):
        assert reading["facts"]["ac"] == 3
        assert "ac" in reading["guessed"]


def test_a_true_ac_of_0_is_kept(read):
    assert read("ose", s.ose_character(ac=0))["facts"]["ac"] == 0
    assert read("ose", s.ose_monster(ac=0))["facts"]["ac"] == 0
