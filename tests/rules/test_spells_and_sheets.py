"""By every route to a spell, the card and the sheet agree, or someone is told that they do not."""

import pytest

from tests.sheets.samples import ose_character, ose_spell
from tests.support.fight import Fight, orc, pc

TOLD = "sheet is not changed"


def caster(**variants):
    spells = [ose_spell("MU3.03 Fire Ball"), ose_spell("Lumière"), ose_spell("Sleep")]
    for spell, id in zip(spells, ("fire", "light", "sleep"), strict=True):
        spell["_id"] = id
    spells[2]["system"]["cast"] = 0
    mage = pc("mage", save_spells=15) | {"sheet": ose_character("Magic-User", items=spells)}
    return Fight("pahvelorn", **variants).do("roster", system="ose", set=[mage, orc()]).do("start")


def cast(fight, **args):
    return fight.do("cast", combatant="mage", **args).effects("spell-cast")


def lose(fight):
    return fight.attack("orc", "mage", 20, dice={"save": 1}).effects("spell-lost")


@pytest.mark.parametrize("ending", [cast, lose])
@pytest.mark.parametrize(
    ("declared", "item"),
    [
        ({"item": "fire"}, "fire"),
        ({"spell": "fireball"}, "fire"),
        ({"spell": " FIRE  BALL "}, "fire"),
        ({"spell": "lumiere"}, "light"),
        ({"item": "light", "spell": "Fire Ball"}, "light"),
        ({"spell": "Fire"}, None),
        ({"item": "gone"}, "gone"),
        ({"spell": "sleep", "override": True}, "sleep"),
        ({}, None),
    ],
)
def test_a_declared_spell_is_spent_or_the_card_says_that_it_is_not(ending, declared, item):
    fight = caster().declare("mage", "cast", **declared).rolled(orc=1, mage=5)
    (effect,) = ending(fight)
    assert effect.get("item") == item
    assert (TOLD in fight.text) == (TOLD in fight.seen) == (item not in ("fire", "light"))


@pytest.mark.parametrize("declared", [{}, {"spell": "the big one"}])
def test_the_cast_may_say_which_spell_was_meant(declared):
    fight = caster().declare("mage", "cast", **declared).rolled()
    assert cast(fight, item="fire")[0]["item"] == "fire"
    assert fight.text == "Mage casts MU3.03 Fire Ball."


def test_an_overridden_cast_says_that_no_spell_was_spent():
    fight = caster().rolled()
    cast(fight, override=True)
    assert TOLD in fight.text


@pytest.mark.parametrize("named", [{"spell": "SLEEP"}, {"item": "sleep"}])
def test_a_spell_with_no_cast_left_is_refused(named):
    error = caster().error("declare", by="mage", combatants=["mage"], action="cast", **named)
    assert error["message"] == "Mage's sheet has no cast of Sleep left."
    assert (
        "no cast of" in caster(declare_spells=False).rolled().error("cast", combatant="mage", item="sleep")["message"]
    )
