"""Own dice, leaders' dice and groups' dice; and the turns that they make."""

import pytest

from roundcaller.packs import load_book
from tests.support.fight import Fight, applied, orc, pc

BOSS = pc("boss", "thief", dexterity=15)
HIRELING = pc("hireling", "magic-user", leader="boss", armor="heavy")


def test_hostiles_share_a_die_until_they_are_split():
    fight = Fight("pahvelorn", [BOSS, orc("a"), orc("b"), orc("c", "archers"), orc("d", "archers")])
    assert fight.rolled(boss=2, b=3, c=5).totals == {"boss": 1, "a": 3, "b": 3, "c": 5, "d": 5}


def test_the_referee_sees_who_shares_each_die_while_declarations_are_open():
    roster = [BOSS, orc("a"), HIRELING, orc("b"), orc("dead"), orc("ghoul", "pack", hidden=True)]
    fight = Fight("pahvelorn", roster).set("dead", defeated=True)
    assert fight.view["dice"] == []
    assert fight.do("start").view["dice"] == [["boss", "hireling"], ["a", "b"], ["ghoul"]]
    assert "dice" not in fight.public
    assert fight.do("roll").view["dice"] == []


@pytest.mark.parametrize(
    ("procedure", "first", "second"),
    [('dice = "1d8"\nonce = true', [["boss"], ["a"]], [["late"]]), ("", [], [])],
)
def test_a_kept_order_or_one_without_dice_leaves_none_to_roll(tmp_path, procedure, first, second):
    pack = tmp_path / "mine.toml"
    pack.write_text(f'title = "Mine"\n[procedures.mine]\nlabel = "Mine"\nfirst = "high"\n{procedure}')
    book, problems = load_book([pack])
    assert problems == []
    fight = Fight("pahvelorn", [BOSS, orc("a")], book=book, procedure="mine").do("start")
    assert fight.view["dice"] == first
    assert fight.do("roll").do("next_round").do("roster", set=[orc("b"), pc("late")]).view["dice"] == second


def test_two_characters_of_one_player_have_a_die_each():
    assert Fight("pahvelorn", [pc("a"), pc("b", owner="a")]).rolled(a=1, b=2).totals == {"a": 1, "b": 2}


@pytest.mark.parametrize(("shared", "total"), [("same-count", 2), ("own-modifiers", 6)])
def test_a_follower_uses_the_leaders_die(shared, total):
    fight = Fight("pahvelorn", [HIRELING, BOSS], shared_die=shared).rolled(hireling=3)
    assert fight.totals == {"boss": 2, "hireling": total}


@pytest.mark.parametrize(("shared", "total"), [("same-count", 3), ("own-modifiers", 2)])
def test_a_group_of_several(shared, total):
    fight = Fight("pahvelorn", [orc("quick", dexterity=16), orc("slow")], shared_die=shared).rolled(slow=3)
    assert fight.totals == {"quick": total, "slow": 3}


def test_the_last_of_a_group_adds_its_own_modifiers():
    fight = Fight("pahvelorn", [orc("quick", dexterity=16), orc("slow")]).set("slow", defeated=True)
    assert fight.rolled(quick=3).totals == {"quick": 2}


@pytest.mark.parametrize(("who", "totals"), [("boss", (7, 2)), ("hireling", (2, 7))])
def test_surprise_is_always_personal(who, totals):
    fight = Fight("pahvelorn", [BOSS, HIRELING], surprise=True).do("surprise", combatants=[who]).rolled(boss=3)
    assert (fight.totals["boss"], fight.totals["hireling"]) == totals


@pytest.mark.parametrize("change", [{"set": [{"id": "boss", "defeated": True}]}, {"remove": ["boss"]}])
def test_followers_outlast_their_leader(change):
    fight = Fight("pahvelorn", [BOSS, HIRELING, pc("porter", leader="boss")]).rolled(boss=3).do("roster", **change)
    assert (fight.totals["hireling"], fight.active) == (2, {"hireling", "porter"})
    assert fight.do("next_round").rolled(porter=1).totals == {"porter": 1, "hireling": 4}


def test_twelve_orcs_are_one_turn_and_the_last_turn_opens_the_next_round():
    orcs = [orc(f"orc{number}") for number in range(12)]
    fight = Fight("pahvelorn", [BOSS, *orcs]).rolled(boss=6, orc0=1)
    assert len(fight.active) == 12
    assert fight.do("next").active == {"boss"}
    assert fight.do("next", by="boss").when == ("declare", 2)


def test_any_owner_of_a_member_ends_the_turn():
    fight = Fight("pahvelorn", [BOSS, pc("dog", leader="boss", owner="friend"), orc()]).rolled(boss=1, orc=6)
    assert fight.do("next", by="friend").active == {"orc"}


def test_a_follower_follows_its_players_character_until_told_otherwise():
    fight = Fight("pahvelorn", [{**pc("dog", owner="boss"), "follower": True}])

    def leader():
        return fight.view["combatants"]["dog"].get("leader")

    assert leader() is None
    fight.do("roster", set=[BOSS])
    assert leader() == "boss"
    fight.set("dog", follower=False)
    assert leader() is None
    fight.set("dog", follower=True).set("dog", leader=None).set("dog", name="Hound")
    assert leader() is None


def test_a_chosen_leader_outlasts_the_default():
    fight = Fight("pahvelorn", [BOSS, pc("other"), {**pc("dog", owner="boss"), "follower": True}])
    assert fight.set("dog", leader="other").set("dog", follower=False).view["combatants"]["dog"]["leader"] == "other"


def test_leaders_in_a_cycle_are_named():
    error = Fight("pahvelorn", [BOSS, HIRELING]).error("roster", set=[{"id": "boss", "leader": "hireling"}])
    assert error["code"] == "invalid"
    assert "Boss" in error["message"] and "Hireling" in error["message"]


def test_the_other_presets():
    roster = [pc("a", dexterity=18, weapon_speed=5), pc("b", dexterity=8), orc("c"), orc("d")]
    assert Fight("bx-side", roster).rolled(a=2, c=5).ranks == [{"c", "d"}, {"a", "b"}]
    assert Fight("bx-individual", roster).rolled(a=4, b=4, c=2, d=1).totals == {"a": 6, "b": 3, "c": 2, "d": 1}
    fight = Fight("adnd2e", roster).rolled(a=1, b=10, c=2, d=3)
    assert (list(fight.totals), applied(fight.row("a"))) == (["c", "d", "a", "b"], {"weapon-speed-factor": 5})
