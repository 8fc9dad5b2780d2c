"""The three presets that are data alone, cell by cell."""

from itertools import product
from pathlib import Path

import pytest

import roundcaller
from tests.support.fight import Fight, foe, pc

SIDES = {"bx-side": 6, "bx-individual": 6, "adnd2e": 10}
# Everything that would matter under the two house rules.
LADEN = {"class": "magic-user", "armor": "heavy", "speed": 5, "weapon": "two-handed"}
BX_DEXTERITY = [-2] + [-1] * 5 + [0] * 4 + [1] * 5 + [2]


def test_no_python_knows_their_names():
    sources = Path(roundcaller.__file__).parent.rglob("*.py")
    assert [path for path in sources for name in SIDES if f'"{name}"' in path.read_text(encoding="utf-8")] == []


@pytest.mark.parametrize(("preset", "sides"), SIDES.items())
def test_each_rolls_its_die_every_round(preset, sides):
    fight = Fight(preset, [pc("ann"), foe("orc")]).do("start")
    assert fight.error("roll", dice={"ann": sides + 1})["code"] == "invalid"
    assert fight.rolled(ann=sides, orc=1).totals == {"ann": sides, "orc": 1}
    assert fight.do("next_round").totals == {}
    assert fight.rolled(ann=2, orc=3).totals == {"ann": 2, "orc": 3}


@pytest.mark.parametrize("preset", SIDES)
def test_each_has_spells_declared(preset):
    fight = Fight(preset, [pc("ann", "fighter"), pc("bo", "magic-user"), foe("orc")]).do("start")
    assert fight.view["waiting"] == ["bo"]
    assert fight.rolled().refused("cast", combatant="bo") == "declare-spells"


def test_bx_side_is_one_bare_die_a_side():
    party = [pc("ann", dexterity=18, **LADEN), pc("bo", dexterity=3), pc("squire", leader="ann")]
    fight = Fight("bx-side", [*party, foe("orc", dexterity=18), foe("wolf", "wolves")])
    us, them = {"ann", "bo", "squire"}, {"orc", "wolf"}
    for ours, theirs in product(range(1, 7), repeat=2):
        fight.rolled(ann=ours, orc=theirs)
        assert fight.totals == dict.fromkeys(us, ours) | dict.fromkeys(them, theirs)
        assert fight.ranks == ([us | them] if ours == theirs else [us, them] if ours > theirs else [them, us])
        fight.do("next_round")


@pytest.mark.parametrize(("dexterity", "bonus"), [*zip(range(3, 19), BX_DEXTERITY, strict=True), (None, 0)])
def test_bx_individual_dexterity(dexterity, bonus):
    fight = Fight("bx-individual", [pc("ann", dexterity=dexterity, **LADEN), foe("orc", dexterity=dexterity)])
    assert fight.rolled(ann=3, orc=4).totals == {"ann": 3 + bonus, "orc": 4 + bonus}
    assert fight.ranks == [{"orc"}, {"ann"}]


@pytest.mark.parametrize("preset", ["bx-individual", "adnd2e"])
def test_retainers_and_monsters_have_a_die_each(preset):
    faces = {"ann": 1, "squire": 2, "orc": 3, "orc2": 4}
    fight = Fight(preset, [pc("ann"), pc("squire", leader="ann"), foe("orc"), foe("orc2")])
    assert fight.rolled(**faces).totals == faces


@pytest.mark.parametrize(
    ("action", "facts", "delay"),
    [
        (None, {}, 7),
        ("attack", {}, 7),
        ("attack", {"weapon_speed": 2}, 2),
        ("cast", {"casting_time": 3}, 3),
        ("cast", {}, 0),
        ("other", {}, 0),
    ],
)
def test_adnd2e_adds_weapon_speed_or_casting_time(action, facts, delay):
    fight = Fight("adnd2e", [pc("ann", weapon_speed=7, dexterity=18, **LADEN), foe("orc")]).do("start")
    if action:
        fight.declare("ann", action, facts=facts)
    assert fight.rolled(ann=2, orc=1).totals == {"ann": 2 + delay, "orc": 1}
    assert fight.ranks == [{"orc"}, {"ann"}]


def test_one_spells_casting_time_is_not_the_next_ones():
    fight = Fight("adnd2e", [pc("ann", "magic-user")]).do("start").declare("ann", "cast", facts={"casting_time": 9})
    assert fight.rolled().do("next_round").declare("ann", "cast").rolled(ann=1).totals == {"ann": 1}
