"""1d20 + speed, high first, with Chapman's modifiers for the declared action."""

import pytest

from tests.support.fight import Fight, applied, pc

OTHER_MODES = ("alter", "conjure", "heal", "illusion", "influence", "move", "reveal", "transform", "ward")


def modifiers(action, facts=None, variants=None, **details):
    fight = Fight("talislanta", [pc("hero", **facts or {})], **variants or {}).do("start")
    return applied(fight.declare("hero", action, **details).rolled(hero=10).row("hero"))


def test_speed_is_added_and_high_goes_first():
    fight = Fight("talislanta", [pc("slow", speed=-2), pc("fast", speed=3)]).rolled(slow=12, fast=9)
    assert list(fight.totals.items()) == [("fast", 12), ("slow", 10)]


@pytest.mark.parametrize(
    ("weapon", "ready", "drawing"),
    [
        ("unarmed", -1, -1),
        ("one-handed", 0, -5),
        ("staff", 0, -5),
        ("two-handed", -3, -8),
        ("missile", 5, -5),
        ("thrown", 5, -5),
    ],
)
@pytest.mark.parametrize("action", ["attack", "disarm"])
def test_every_weapon_ready_and_not(action, weapon, ready, drawing):
    assert sum(modifiers(action, weapon=weapon, ready=True).values()) == ready
    assert sum(modifiers(action, weapon=weapon, ready=False).values()) == drawing


@pytest.mark.parametrize(
    ("mode", "value"), [("defend", -3), ("attack", -5), ("summon", -10), *((mode, -7) for mode in OTHER_MODES)]
)
def test_every_mode_and_no_weapon_modifier_for_a_caster(mode, value):
    assert modifiers("cast", {"weapon": "two-handed", "ready": False}, mode=mode) == {"spell-speed": value}


def test_a_spell_of_no_stated_mode_is_one_of_the_others():
    assert modifiers("cast") == {"spell-speed": -7}


def test_doing_something_else_takes_no_modifier():
    assert modifiers("other", {"weapon": "two-handed", "ready": False}) == {}


@pytest.mark.parametrize(
    ("variant", "value", "action", "details"),
    [
        ("weapon-speed", -3, "attack", {"weapon": "two-handed", "ready": True}),
        ("draw-weapon", -5, "attack", {"ready": False}),
        ("ready-missile", 5, "attack", {"weapon": "missile", "ready": True}),
        ("spell-speed", -3, "cast", {"mode": "defend"}),
        ("disarm-slows", -5, "disarm", {}),
    ],
)
def test_each_modifier_is_its_own_variant(variant, value, action, details):
    assert modifiers(action, variants={variant: True}, **details) == {variant: value}
    assert modifiers(action, variants={variant: False}, **details) == {}


def test_a_surprised_greatsword_goes_below_zero():
    fight = Fight("talislanta", [pc("hero", weapon="two-handed")]).do("surprise", combatants=["hero"])
    assert fight.rolled(hero=1).totals == {"hero": -7}
