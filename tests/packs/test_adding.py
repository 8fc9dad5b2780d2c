"""What a pack adds or changes, as it comes out in play and in the catalogue."""

import pytest

from roundcaller.packs import SHIPPED, load_book, shipped_book
from roundcaller.packs.read import read_pack
from roundcaller.view.catalogue import catalogue
from tests.packs.sample import HOUSE
from tests.support.fight import Fight, applied, as_json, orc, pc


@pytest.fixture
def thursday(book_with):
    def fight(cls="fighter", variants=None, **facts):
        return Fight("thursday", [pc("ann", cls, **facts), orc()], book=book_with(HOUSE), **variants or {})

    return fight


def test_a_new_preset_rolls_its_procedure_with_its_modifiers(thursday):
    fight = thursday(burden="crushing").rolled(ann=8, orc=6)
    assert fight.totals == {"ann": 5, "orc": 6} and fight.ranks == [{"orc"}, {"ann"}]
    assert fight.row("ann")["modifiers"] == [{"rule": "encumbrance", "label": "Crushing burden", "value": -3}]


def test_a_penalty_is_later_where_low_goes_first(thursday):
    fight = thursday(burden="crushing", variants={"procedure": "pahvelorn"}).rolled(ann=1, orc=3)
    assert fight.totals == {"ann": 4, "orc": 3} and fight.ranks == [{"orc"}, {"ann"}]


@pytest.mark.parametrize(("switched_on", "total"), [(True, 9), (False, 12)])
def test_a_new_variant_switches_its_modifier(thursday, switched_on, total):
    fight = thursday(burden="crushing", variants={"encumbrance": switched_on})
    assert fight.attack("ann", "orc", 12).roll("attack")["total"] == total


@pytest.mark.parametrize(
    ("cls", "level", "luck", "bonus"),
    [
        *[("thief", 2, luck, bonus) for luck, bonus in {3: -2, 8: -2, 9: 0, 12: 0, 13: 2, 18: 2, None: 0}.items()],
        ("magic-user", 9, 13, 2),
        ("thief", 1, 13, 0),
        ("fighter", 2, 13, 0),
    ],
)
def test_conditions_and_bands(thursday, cls, level, luck, bonus):
    fight = thursday(cls, level=level, luck=luck).do("check", combatant="ann", test="save_death", dice={"save": 10})
    assert fight.roll("save")["total"] == 10 + bonus


def test_one_set_of_conditions_is_enough(thursday):
    fight = thursday(luck=13, variants={"surprise": True}).do("surprise", combatants=["ann"])
    assert applied(fight.do("check", combatant="ann", test="save_death").roll("save")) == {"luck": 2, "surprise": -5}


def test_a_declared_fact_counts_for_its_round(thursday):
    fight = thursday().do("start").declare("ann", "attack", facts={"haste": 2})
    assert fight.rolled(ann=4).totals["ann"] == 6
    assert fight.do("next_round").rolled(ann=4).totals["ann"] == 4


def test_a_new_fact_is_checked_like_any_other(thursday):
    reply = thursday().error("roster", set=[{"id": "ann", "facts": {"burden": "crushin"}}])
    assert reply["code"] == "invalid" and "Did you mean 'crushing'?" in reply["message"]


@pytest.mark.parametrize(("faces", "outcome"), [([3, 4, 4], "success"), ([4, 4, 4], "failure")])
def test_a_new_test(thursday, faces, outcome):
    fight = thursday(luck=11).do("check", combatant="ann", test="fortune", dice={"check": faces})
    assert fight.roll("check")["outcome"] == outcome


@pytest.mark.parametrize(("location", "penalty"), [("wing", -2), ("head", -4), ("eye", -9)])
def test_rows_are_added_to_a_shipped_table_or_replace_their_own(thursday, location, penalty):
    assert applied(thursday().attack("ann", "orc", location=location).roll("attack")) == {"called-shots": penalty}


def test_a_shipped_modifier_keeps_what_the_pack_does_not_give(thursday):
    roll = thursday().attack("ann", "orc", off_hand=True).roll("attack")
    assert roll["modifiers"] == [{"rule": "off-hand", "label": "Off-hand", "value": -2}]
    assert shipped_book().modifiers["off-hand"].value == -5


@pytest.mark.parametrize(("face", "outcome"), [(10, "partial"), (17, "full"), (18, "critical")])
def test_bands_replace_those_that_they_cover(book_with, face, outcome):
    book = book_with('[tables.action_table]\n11-17 = "full"\n"18+" = "critical"')
    fight = Fight("talislanta", [pc("ann"), orc()], book=book)
    assert fight.attack("ann", "orc", face).roll("attack")["outcome"] == outcome


def test_a_new_class_takes_a_word_that_was_an_alias(book_with):
    book = book_with('[facts.class.choices]\nwarrior = "Warrior"\n[tables.armor_skill]\nwarrior = 1')
    fight = Fight("pahvelorn", [pc("ann", "Warrior", armor="heavy"), pc("bo", "fighter", armor="heavy")], book=book)
    assert fight.rolled(ann=1, bo=1).totals == {"ann": 3, "bo": 1}


def test_an_amount_may_be_the_targets(book_with):
    book = book_with(
        '[facts.cover]\nlabel = "Cover"\ntype = "integer"\n[modifiers.cover]\nlabel = "Cover"\nrolls = ["attack"]\n'
        'add = [{ fact = "cover", of = "target", times = -1 }]\nmin = -4'
    )
    fight = Fight("pahvelorn", [pc("ann", "fighter", cover=1), orc(cover=6)], book=book)
    assert applied(fight.attack("ann", "orc").roll("attack")) == {"cover": -4}


def test_a_pack_builds_on_an_earlier_one(saved, check_pack):
    first, second = saved(HOUSE, "packs/a.toml"), saved("[tables.burden_penalty]\ncrushing = -5", "packs/b.toml")
    assert check_pack(second).stdout == "b.toml is a good pack.\n  changes tables.burden_penalty\n"
    fight = Fight("thursday", [pc("ann", burden="crushing")], book=load_book([first, second])[0])
    assert fight.rolled(ann=8).totals == {"ann": 3}


def test_it_all_shows_in_the_catalogue(thursday):
    shown = as_json(catalogue(thursday().library, []))
    fields = {name: {one["name"]: one for one in command["fields"]} for name, command in shown["commands"].items()}
    assert shown["presets"]["thursday"]["label"] == "Thursday"
    assert shown["variants"]["procedure"]["choices"]["octagon"] == "Eight sides"
    switch = {"label": "Encumbrance", "hint": "A burden slows you.", "type": "boolean", "default": False}
    assert shown["variants"]["encumbrance"] == switch | {"pack": "Thursday’s rules"}
    assert shown["facts"]["burden"]["choices"] == {"slight": "Slight", "crushing": "Crushing"}
    assert fields["attack"]["location"]["choices"]["wing"] == "Wing"
    assert fields["check"]["test"]["choices"]["fortune"] == "Fortune"
    assert {"test.fortune", "test.action", "test.morale"} & {*shown["commands"]["check"]["folded"]} == {"test.morale"}
    haste = {"label": "Haste", "actions": ["attack"], "when": [{"procedure": ["octagon"]}], "min": 0, "max": 2}
    assert haste.items() <= fields["declare"]["facts.haste"].items()


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_each_shipped_pack_fits_the_schema(path):
    """The service takes that on trust, to start sooner."""
    assert read_pack(path).pack["title"]
