"""The base game's rolls, and its tables for when a sheet gives no value."""

import pytest

from tests.support.fight import Fight, foe, orc, pc

SAVES = ("save_death", "save_wands", "save_stone", "save_breath", "save_spells")
MAGIC_USER = {1: "13/14/13/16/15", 6: "11/12/11/14/12", 11: "8/9/8/11/8", 16: "5/6/5/8/3"}
SAVES_FROM_LEVEL = {
    "fighter": {1: "12/13/14/15/16", 4: "10/11/12/13/14", 7: "8/9/10/10/12", 10: "6/7/8/8/10", 13: "4/5/5/5/8"},
    "cleric": {1: "11/12/14/16/15", 5: "9/10/12/14/12", 9: "6/7/9/11/9", 13: "3/5/7/8/7"},
    "thief": MAGIC_USER,
    "magic-user": MAGIC_USER,
}


def reviewed(*roster):
    found = Fight("pahvelorn", roster).do("review").last["referee"]["review"]
    return [{name: row["value"] for name, row in found[who["id"]].items()} for who in roster]


def duel(**facts):
    return Fight("pahvelorn", [pc("hero", "fighter", **facts), orc()])


@pytest.mark.parametrize(("cls", "step"), [("fighter", 3), ("cleric", 4), ("thief", 4), ("magic-user", 5)])
def test_thac0_and_saves_at_every_level(cls, step):
    for level, facts in enumerate(reviewed(*(pc(f"l{level}", cls, level=level) for level in range(1, 27))), 1):
        assert facts["thac0"] == (19, 17, 14, 12, 10)[min((level - 1) // step, 4)]
        band = max(first for first in SAVES_FROM_LEVEL[cls] if first <= level)
        assert "/".join(str(facts[save]) for save in SAVES) == SAVES_FROM_LEVEL[cls][band]


def test_hide_in_shadows_by_level():
    thieves = reviewed(*(pc(f"l{level}", "thief", level=level) for level in range(1, 15)))
    assert [facts["hide_chance"] for facts in thieves] == [10, 15, 20, 25, 35, 45, 50, 55, 65, 75, 85, 90, 95, 100]


def test_ac_by_armor_unless_it_is_given():
    roster = [pc(armor, armor=armor) for armor in ("none", "light", "medium", "heavy")] + [pc("x", armor="heavy", ac=2)]
    assert [facts["ac"] for facts in reviewed(*roster)] == [9, 7, 5, 3, 2]


@pytest.mark.parametrize(
    ("face", "modifier", "ac_hit", "outcome"),
    [(12, 0, 7, "miss"), (13, 0, 6, "hit"), (12, 1, 6, "hit"), (1, 30, -12, "miss"), (20, -30, 29, "hit")],
)
def test_an_attack_hits_an_ac(face, modifier, ac_hit, outcome):
    fight = duel().attack("hero", "orc", face, modifier=modifier)
    assert (fight.roll("attack")["ac_hit"], fight.roll("attack")["outcome"]) == (ac_hit, outcome)
    assert len(fight.effects("damage")) == (outcome == "hit")


@pytest.mark.parametrize(
    ("facts", "args", "dice", "amount"),
    [
        ({}, {}, "1d6", 2),
        ({"damage": "1d8+1", "damage_bonus": 2}, {}, "1d8", 5),
        ({"damage": "1d8+1"}, {"damage": "d4"}, "1d4", 2),
        ({"damage_bonus": -3}, {}, "1d6", 1),
    ],
)
def test_damage_is_dice_and_bonus_and_at_least_1(facts, args, dice, amount):
    fight = duel(**facts).attack("hero", "orc", 20, dice={"damage": 2}, **args)
    (effect,) = fight.effects("damage")
    assert fight.roll("damage")["dice"] == dice
    assert (effect["combatant"], effect["amount"], effect["subdual"]) == ("orc", amount, False)


@pytest.mark.parametrize(
    ("test", "kind", "passes", "fails"),
    [
        ("save_breath", "save", [15], [14]),
        ("strength", "check", [11], [12]),
        ("thief_skill", "check", [30], [31]),
        ("morale", "morale", [3, 4], [4, 4]),
    ],
)
def test_each_check_at_its_edge_and_a_bonus_always_helps(test, kind, passes, fails):
    fight = duel(strength=11, hide_chance=30, morale=7)

    def outcome(faces, **args):
        return fight.do("check", combatant="hero", test=test, dice={kind: faces}, **args).roll(kind)["outcome"]

    assert [outcome(passes), outcome(fails), outcome(fails, modifier=1)] == ["success", "failure", "success"]


def test_a_score_replaces_the_fact():
    fight = duel(wisdom=3).do("check", combatant="hero", test="wisdom", score=15, dice={"check": 15})
    assert fight.roll("check")["outcome"] == "success"


@pytest.mark.parametrize(
    ("command", "args", "fact"),
    [
        ("attack", {"combatant": "blob", "target": "hero"}, "THAC0"),
        ("attack", {"combatant": "hero", "target": "blob"}, "Armor class"),
        ("check", {"combatant": "blob", "test": "save_stone"}, "Save against stone"),
        ("hide", {"combatant": "hero", "in_melee": False}, "chance to hide"),
    ],
)
def test_a_missing_fact_is_named_before_any_die_falls_and_no_override_passes_it(command, args, fact):
    fight, thrown = Fight("pahvelorn", [pc("hero", "fighter"), foe("blob")]), []
    fight.table.source = thrown.append
    error = fight.error(command, override=True, **args)
    assert (error["code"], fact in error["message"], thrown) == ("refused", True, [])


def test_casting_rolls_no_die():
    fight = duel().do("cast", combatant="hero")
    assert (fight.rolls("cast"), len(fight.effects("spell-cast"))) == ([], 1)
