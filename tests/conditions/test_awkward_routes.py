"""Conditions at the edges: of a round, of an undo, and of a token that lags."""

import pytest

from tests.support.fight import Fight, applied, orc, pc


@pytest.fixture(params=[False, True], ids=["this fight's", "a character's"])
def play(request):
    """Makes a fight of Ann and an orc. Every result is the same whether or not the roster names their characters."""

    def fight(preset="pahvelorn", **variants):
        roster = [pc("ann", "fighter") | {"hit_points": 5}, orc() | {"hit_points": 5}]
        named = [who | {"statuses": []} | ({"character": who["id"]} if request.param else {}) for who in roster]
        return Fight(preset, named, **variants)

    return fight


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("way", ["defeated", "status", "unconscious"])
@pytest.mark.parametrize("to", ["command", "round"])
def test_undo_gives_back_a_round_that_ended_because_its_last_turn_fell_empty(play, way, rounds, to):
    fight = play().rolled(ann=1, orc=5).give("blessed", "ann", rounds=rounds).do("next")
    if way == "unconscious":
        fight.set("orc", hit_points=0).answer("Unconscious")
    else:
        fight.set("orc", **{"defeated": {"defeated": True}, "status": {"statuses": ["sleep"]}}[way])
    assert fight.when == ("declare", 2)
    while fight.when != ("act", 1):
        fight.do("undo", to=to).restarted()
    assert fight.conditions("ann") == {"blessed": rounds}
    assert len(fight.conditions("orc")) == (way != "defeated")


def test_undoing_a_round_does_not_bring_back_a_status_that_was_removed_since(play):
    fight = play().rolled().give("blessed", "ann", rounds=5).set("ann", statuses=["bless"]).do("next_round")
    assert fight.set("ann", statuses=[]).do("undo").conditions("ann") == {}


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("condition", {"combatants": ["orc"], "name": "stunned"}),
        ("affect", {"targets": ["orc"], "condition": "stunned", "damage": "2"}),
    ],
)
def test_a_condition_that_let_the_dice_fall_is_undone_whole(play, command, args):
    fight = play("talislanta", roll_when="declared").do("start").declare("ann", "attack").do(command, **args)
    assert fight.when == ("act", 1)
    assert (fight.do("undo").when, fight.conditions("orc"), fight.view["waiting"]) == (("declare", 1), {}, ["orc"])


def test_undoing_the_roll_leaves_the_weapon_that_was_drawn(play):
    fight = play("talislanta", roll_when="declared").give("disarmed", "orc").do("start").declare("ann", "attack")
    assert fight.answer("Draw a weapon").when == ("act", 1)
    assert fight.do("undo").conditions("orc") == {}


def test_a_late_echo_of_a_status_changes_nothing(play):
    fight = play(acknowledge=True).rolled(ann=1, orc=5).give("blessed", "ann").set("ann", statuses=["bless"])
    fight.give("blessed", "ann", clear=True).give("blessed", "ann", rounds=3)
    assert fight.set("ann", statuses=[]).set("ann", statuses=["bless"]).conditions("ann") == {"blessed": 3}
    fight.give("asleep", "orc").do("undo").do("next").set("orc", statuses=["sleep"])
    assert (fight.conditions("orc"), fight.active) == ({}, {"orc"})


def test_a_standing_flight_goes_on(play):
    fight = play("bx").do("start").declare("orc", "flee", standing=True).rolled().do("next_round")
    assert fight.rolled().conditions("orc") == {"fleeing": 1}


def test_a_condition_can_be_cleared_after_the_roster_names_the_character():
    fight = Fight("pahvelorn", [pc("ann")]).give("blinded", "ann").set("ann", character="Actor.ann")
    assert fight.give("blinded", "ann", clear=True).conditions("ann") == {}


def test_the_dice_do_not_wait_for_a_helpless_player():
    fight = Fight("pahvelorn", [pc("ann"), pc("bob"), orc()], own_dice=True, roll_when="declared")
    fight.give("asleep", "bob").do("start").do("throw", combatant="ann", by="ann")
    assert (fight.when, set(fight.totals)) == (("act", 1), {"ann", "bob", "orc"})


@pytest.mark.parametrize("variants", [{"spell_interruption": False}, {"saved_spell": "cast"}])
def test_a_spell_of_several_rounds_does_not_go_on_while_its_caster_sleeps(variants):
    fight = Fight("pahvelorn", [pc("mage", "magic-user"), orc()], **variants).do("start")
    fight.declare("mage", "cast", rounds=3).rolled(orc=1, mage=5).give("asleep", "mage", dice={"save": 20})
    assert fight.do("next_round").effects("spell-lost") == []
    assert fight.give("asleep", "mage", clear=True).view["waiting"] == ["mage"]


def test_a_sleeper_takes_no_aim():
    fight = Fight("talislanta", [pc("ann", weapon="missile"), orc()]).do("start")
    fight.declare("ann", "aim", target="orc").rolled(ann=1, orc=19).give("asleep", "ann", rounds=1).do("next_round")
    assert applied(fight.rolled(ann=19, orc=1).attack("ann", "orc", 10).roll("attack")) == {}


def test_undoing_a_condition_leaves_a_status_that_was_set_anew_by_hand(play):
    fight = play().give("blessed", "ann", rounds=5).set("ann", statuses=["bless"]).set("ann", statuses=[])
    assert fight.set("ann", statuses=["bless"]).do("undo").conditions("ann") == {"blessed": None}
