"""Each system's numbers, turned into ours. The sheets are synthetic."""

import pytest

from tests.sheets import samples as s

SAVES = ("save_death", "save_wands", "save_stone", "save_breath", "save_spells")


def facts_of(reading, *names):
    return [reading["facts"].get(name) for name in names]


@pytest.mark.parametrize(
    ("system", "sheet", "ac", "thac0", "morale", "saves"),
    [
        ("ose", s.ose_monster(ac=6, morale="8"), 6, 18, 8, [12, 13, 14, 15, 16]),
        ("ose-dev", s.ose_monster(ac=-2), -2, 18, 8, [12, 13, 14, 15, 16]),
        ("basicfantasyrpg", s.basic_fantasy_monster(armor_class=14), 6, 19, 8, [12, 13, 14, 15, 17]),
        ("basicfantasyrpg", s.basic_fantasy_monster(hit_dice=9), 6, 12, 8, [12, 13, 14, 15, 17]),
        ("swords-wizardry", s.swords_wizardry_npc(ac=6), 6, 19, 8, [15] * 5),
        ("acks", s.acks_monster(aac=3, morale=-1), 6, 19, 7, [14, 16, 13, 15, 17]),
        ("acks", s.acks_monster(aac=0, morale=0), 9, 19, 8, [14, 16, 13, 15, 17]),
    ],
)
def test_a_monster_has_its_numbers_and_nothing_invented(read, system, sheet, ac, thac0, morale, saves):
    reading = read(system, sheet)
    assert facts_of(reading, "ac", "thac0", "morale", *SAVES) == [ac, thac0, morale, *saves]
    assert not reading["facts"].keys() & {"class", "level", "armor", "dexterity", "caster"}
    assert (reading["follower"], reading["unread"]) == (True, {"attacks": "the sheet lists no attacks"})


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("ose", s.ose_character("Cleric", 3, dex=13)),
        ("basicfantasyrpg", s.basic_fantasy_character("cleric", 3, dex="13")),
        ("swords-wizardry", s.swords_wizardry_character("Cleric", "3", dex=13.0)),
        ("acks", s.acks_character("Crusader", 3, dex=13)),
    ],
)
def test_a_new_character(read, system, sheet):
    reading = read(system, sheet)
    assert facts_of(reading, "class", "level", "dexterity", "armor", "thac0") == ["cleric", 3, 13, "none", 19]
    assert (reading["follower"], reading["facts"].get("morale")) == (False, None)


@pytest.mark.parametrize("blank", [0, "0", None, "", " ", "—", "NA"])
def test_a_blank_is_not_given(read, blank):
    reading = read("ose", s.changed(s.ose_character(dex=blank), {"system.saves.spell.value": blank}))
    assert facts_of(reading, "dexterity", "save_spells") == [None, None]
    assert reading["unread"] == {}


def test_nonsense_is_shown_and_the_start_of_a_stat_block_entry_is_a_guess(read):
    reading = read("swords-wizardry", s.changed(s.swords_wizardry_character(dex="high"), {"system.ac.value": "5 [14]"}))
    assert "“high”" in reading["unread"]["dexterity"]
    assert (reading["facts"]["ac"], reading["guessed"]["ac"]) == (5, "from “5 [14]”")


def test_the_ascending_number_stands_in_for_a_missing_descending_one(read):
    changes = {"system.ac.value": None, "system.tHAC0": "", "system.tHAACB": 2}
    assert facts_of(read("swords-wizardry", s.changed(s.swords_wizardry_npc(ac=4), changes)), "ac", "thac0") == [4, 17]


def test_acks_characters_add_wisdom_and_their_modifier_to_every_save(read):
    sheet = s.changed(s.acks_character(wis=16), {"system.save.mod": 1})
    assert facts_of(read("acks", sheet), *SAVES) == [11, 13, 10, 12, 14]


def test_acks_renamed_breath_to_blast(read):
    sheet = s.changed(s.acks_monster(), {"system.saves": s.values(blast=11)})
    assert facts_of(read("acks", sheet), "save_breath") == [11]


@pytest.mark.parametrize(
    ("system", "build", "ability", "chance"),
    [
        ("ose", s.ose_character, s.ose_hide(35), 35),
        ("ose", s.ose_character, s.ose_hide(None), None),
        ("basicfantasyrpg", s.basic_fantasy_character, s.basic_fantasy_hide("25"), 25),
        ("basicfantasyrpg", s.basic_fantasy_character, s.basic_fantasy_hide(""), None),
        ("basicfantasyrpg", s.basic_fantasy_character, s.basic_fantasy_hide("5 + @lvl * 5"), None),
        (
            "swords-wizardry",
            s.swords_wizardry_character,
            s.item("feature", "Hide in Shadows", formula="d100", target="10"),
            10,
        ),
        (
            "swords-wizardry",
            s.swords_wizardry_character,
            s.item("feature", "Hide in Shadows", formula="d6", target="2"),
            None,
        ),
        ("acks", s.acks_character, s.item("ability", "Hide in Shadows", roll="1d20", rollTarget=19), 10),
    ],
)
def test_the_hide_chance_is_a_percentage(read, system, build, ability, chance):
    assert facts_of(read(system, build("Thief", items=[ability])), "hide_chance") == [chance]


def test_a_retainer_follows_and_only_acks_says_whom(read):
    retained = {"system.retainer.enabled": True, "system.retainer.loyalty": 9, "system.retainer.managerid": "boss"}
    ose = read("ose", s.changed(s.ose_character(), retained))
    assert (ose["follower"], ose["facts"]["morale"], ose.get("employer")) == (True, 9, None)
    acks = read("acks", s.changed(s.acks_character(), retained | {"system.details.morale": 2}))
    assert (acks["follower"], acks["facts"]["morale"], acks["employer"]) == (True, 10, "boss")
    assert "morale" in acks["guessed"]
    assert "employer" not in read("acks", s.changed(s.acks_character(), {"system.retainer.managerid": "boss"}))


def test_hellas_has_ratings_and_no_ability_scores(read):
    reading = read("hellas", s.hellas_character(speed=-1, protection=4))
    assert facts_of(reading, "speed", "protection", "attack_rating", "dexterity", "class") == [-1, 4, 3, None, None]


def test_a_hellas_export_adds_up_its_active_armor(read):
    items = [
        s.item("armor", name, active=name != "Spare", pr=pr) for name, pr in [("Cuirass", 5), ("Helm", 1), ("Spare", 9)]
    ]
    assert facts_of(read("hellas", s.hellas_character(items=items)), "protection") == [6]
