"""On D&D 5e and Pathfinder 2e, Roundcaller runs only the order."""

import pytest

from roundcaller.packs import shipped_book
from roundcaller.view.catalogue import catalogue
from tests.sheets import fifth as s
from tests.support.fight import Fight, applied, foe, new_table, pc

OF_THE_ORDER = {
    *("start", "declare", "hold", "roll", "done", "next", "next_round", "ask", "correct", "undo", "end", "dismiss"),
    *("throw", "delay", "act", "surprise", "roll_surprise", "fall", "restore_turn", "adopt"),
}


def fight(preset, ada=None, *orcs, system="dnd5e", table=None, **variants):
    foes = [foe(f"orc{at or ''}") | {"sheet": one} for at, one in enumerate(orcs or [s.actor("npc")])]
    roster = [pc("ada") | {"sheet": ada or s.actor()}, *foes]
    f = Fight(preset, table=table, **variants)
    return f.do("roster", system=system, set=[one | {"hit_points": 9} for one in roster])


def turns(f):
    seen, number = [], f.view["round"]
    while f.when == ("act", number):
        seen.append(f.active)
        f.do("next")
    return seen


@pytest.mark.parametrize(
    ("derived", "faces", "total"),
    [
        ({"bonus": 3}, [10], 13),
        ({"bonus": 0, "advantage": 1}, [4, 15], 15),
        ({"bonus": 0, "advantage": -1}, [15, 4], 4),
        ({"bonus": 1, "dice": "1d8+1d4", "penalty": "1d6"}, [10, 5, 2, 3], 15),
        ({"bonus": 0, "lucky": True}, [1, 12], 12),
        ({"bonus": 0, "lucky": True, "advantage": -1}, [9, 1, 12], 9),
        ({"bonus": 2, "least": 10}, [3], 12),
        ({"bonus": 17, "fixed": True}, [3], 17),
    ],
)
def test_the_roll_is_the_systems_own(derived, faces, total):
    assert fight("fifth", s.actor(bonus=9, derived=derived)).rolled(ada=faces).totals["ada"] == total


@pytest.mark.parametrize(("part", "term"), [("unread", "(1d4)*2"), ("dice", "1d1")])
def test_a_term_that_cannot_be_read_is_asked_about(part, term):
    f = fight("fifth", s.actor(derived={"bonus": 2, part: term})).do("start")
    assert any(term in text for text in f.prompts())


def test_the_higher_score_wins_a_tie():
    f = fight("fifth", s.actor(dexterity=14), s.actor("npc", dexterity=15)).rolled(ada=9, orc=9)
    assert f.ranks == [{"orc"}, {"ada"}]


@pytest.mark.parametrize(("preset", "again"), [("fifth", False), ("fifth-side", False), ("fifth-reroll", True)])
def test_only_one_preset_rolls_again(preset, again):
    f = fight(preset, s.actor(bonus=2)).rolled(ada=9, orc=5)
    assert f.totals == {"ada": 9 if preset == "fifth-side" else 11, "orc": 5}
    f.do("next_round").do("roll", dice={"ada": 1, "orc": 20} if again else None)
    assert f.active == {"orc" if again else "ada"}


@pytest.mark.parametrize(
    ("used", "size", "added"),
    [
        ([s.DAGGER], "med", 2),
        ([s.MAUL], "sm", -2),
        ([s.CROSSBOW], "med", -5),
        ([s.SWORD], "lg", -2),
        ([s.FIREBALL], "tiny", 2),
        ([s.DASH], "huge", -5),
        ([s.DAGGER, s.STEP], "grg", -8),
        ([s.FIREBALL, s.STEP], "med", -3),
        ([s.DAGGER, s.DAGGER], "med", 2),
    ],
)
def test_speed_factors(used, size, added):
    f = fight("fifth-speed", s.actor(bonus=1, items=s.GEAR, size=size)).do("start")
    for place, item in enumerate(used):
        f.do("declare_item", by="ada", combatant="ada", item=item["_id"], further=place > 0)
    assert f.rolled(ada=10).totals["ada"] == 11 + added


@pytest.mark.parametrize(("weapon", "added"), [(s.SWORD, 0), (s.DAGGER, 2), (s.MAUL, -4), (s.CROSSBOW, -5)])
def test_a_declaration_may_name_the_weapon_on_the_sheet(weapon, added):
    f = fight("fifth-speed", s.actor(items=s.GEAR)).do("start").declare("ada", "attack", wields=weapon["_id"])
    assert f.error("declare", combatants=["orc"], action="attack", wields=weapon["_id"])["code"] == "invalid"
    assert f.rolled(ada=10).totals["ada"] == 10 + added


def test_a_spell_needs_a_level_and_a_higher_slot_counts():
    f = fight("fifth-speed", s.actor(items=s.GEAR)).do("start")
    assert "Fireball" in [spell["name"] for spell in f.view["combatants"]["ada"]["spells"]]
    assert f.error("declare", combatants=["ada"], action="cast", spell="Wish")["code"] == "invalid"
    f.declare("ada", "cast", item=s.FIREBALL["_id"], facts={"slot_level": 5})
    assert f.rolled(ada=10).totals["ada"] == 5


@pytest.mark.parametrize(("item", "die"), [(s.CROSSBOW, "missile"), (s.MAUL, "melee"), (s.FIREBALL, "spell")])
def test_greyhawk_takes_its_die_from_the_item(item, die):
    f = fight("greyhawk", s.actor(items=s.GEAR)).do("start").do("declare_item", combatant="ada", item=item["_id"])
    assert list(applied(f.rolled().row("ada"))) == [f"greyhawk-{die}"]


@pytest.mark.parametrize("preset", ["popcorn", "fifth-popcorn"])
def test_in_popcorn_each_monster_is_named_alone(preset):
    f = fight(preset, None, s.actor("npc"), s.actor("npc")).rolled(ada=6, orc=1, orc1=1)
    assert [one["label"] for one in f.answers("next")] == ["Orc", "Orc1"]
    assert f.answer("Orc1").active == {"orc1"}


@pytest.mark.parametrize("preset", shipped_book().presets)
def test_no_preset_brings_more_than_the_order(preset):
    switches = {name: True for name, spec in shipped_book().variants.items() if spec.type == "boolean"}
    f = fight(preset, s.actor(items=s.GEAR), table=new_table(1), acknowledge=True, **switches | {"own-dice": False})
    for step in (f.rolled, lambda: f.set("ada", hit_points=0, statuses=["unconscious"]), lambda: f.do("next_round")):
        step()
        assert {offer["command"] for offer in f.view["offers"]} <= OF_THE_ORDER
        assert f.view["effects"] == []
    f.refused("affect", targets=["orc"], damage="1", override=True)


@pytest.mark.parametrize("state", [{"hit_points": 0}, {"statuses": ["paralyzed"]}, {"statuses": ["sleeping"]}])
def test_the_dying_and_the_helpless_keep_the_turn_and_are_not_asked(state):
    f = fight("fifth-speed", s.actor(items=s.GEAR)).set("ada", **state).do("start")
    assert (f.view["waiting"], f.answers("fall")) == (["orc"], [])
    assert f.rolled(ada=9, orc=5).totals["ada"] == 9
    assert turns(f.restarted()) == [{"ada"}, {"orc"}]


def test_a_monster_slain_on_a_tie_has_no_last_act():
    f = fight("fifth").rolled(ada=9, orc=9).set("orc", hit_points=0)
    assert [one["label"] for one in f.answers("fall")] == ["Defeated"]
    assert turns(f) == [{"ada"}]


def test_on_pathfinder_enemies_win_ties_and_it_is_always_somebodys_turn():
    sheets = [{"type": kind, "system": {"derived": {"bonus": 4}}} for kind in ("character", "npc")]
    f = fight("pathfinder", *sheets, system="pf2e").rolled(ada=9, orc=9)
    assert (f.totals, f.ranks) == ({"ada": 13, "orc": 13}, [{"orc"}, {"ada"}])
    assert f.offered("hold") is None
    f.do("rules", preset="pathfinder", variants={"own-dice": True})
    assert f.do("next").do("next").when == ("act", 2)


def test_only_variants_of_the_order_are_offered():
    systems = catalogue(fight("fifth").library, []).systems
    assert {"own-dice", "ties"} <= set(systems["dnd5e"].variants)
    assert not {"resolution", "intercept", "morale-checks"} & set(systems["dnd5e"].variants)
    assert systems["ose"].variants is None


@pytest.mark.parametrize(
    ("held", "kind", "added"),
    [(s.DAGGER, "staff", 0), (s.DAGGER, "two-handed", -2), (s.MAUL, "one-handed", 0), (s.CROSSBOW, "thrown", 0)],
)
def test_a_weapon_that_is_not_on_the_sheet_has_none_of_anothers_speed(held, kind, added):
    f = fight("fifth-speed", s.actor(items=[held])).do("start").declare("ada", "attack", weapon=kind)
    assert f.rolled(ada=10).totals["ada"] == 10 + added
