"""The other variants under the new presets: each works, or gets a warning. Odds are exact, or absent."""

import pytest

from roundcaller.model.ruleset import choose_rules
from roundcaller.view.warnings import warnings
from tests.support.fight import Fight, orc, pc
from tests.support.random_play import BOOK
from tests.turns.packs import book_with
from tests.turns.table import ANN, BOB, MAGE, ORC, marker, refusal, rest_of_round, with_dice, with_low_dice

ON_A_D20 = ["fifth", "fifth-side", "fifth-reroll", "fifth-speed", "pathfinder"]
BY_THE_SHEETS = ["shadowdark", "cairn", "greyhawk", "popcorn", "troika", "fifth-popcorn", *ON_A_D20]
WITH_ODDS = ["pahvelorn", "talislanta", "bx-side", "bx-individual", "adnd2e", "lotfp", *ON_A_D20]


@pytest.mark.parametrize("preset", BOOK.presets)
def test_a_preset_has_no_warning_and_offers_attacks_unless_the_sheets_roll(preset):
    fight = Fight(preset, [ANN, ORC])
    with_low_dice(fight)
    offered = {bool(fight.rolled().offered("attack")), bool(fight.offered("check"))}
    assert (fight.view["warnings"], offered) == ([], {preset not in BY_THE_SHEETS})


def test_where_the_sheets_roll_an_attack_is_refused_and_a_spell_is_not():
    fight = Fight("bx", [MAGE, ORC], resolution="sheet").do("start").declare("mage", "cast").rolled(mage=6, orc=1)
    assert "own sheets" in refusal(fight, "attack", combatant="orc", target="mage")
    assert "own sheets" in refusal(fight, "attack_odds", combatant="orc", target="mage")
    assert "own sheets" in refusal(fight, "check", combatant="mage", test="dexterity")
    assert fight.offered("cast", by="mage") == ["mage"]


@pytest.mark.parametrize("preset", BOOK.presets)
def test_a_round_plays_with_every_switch_on(preset):
    switches = {name: True for name, spec in BOOK.variants.items() if spec.type == "boolean"}
    fight = Fight(preset, [ANN, MAGE, ORC], **switches)
    with_low_dice(fight)
    assert {"ann", "mage", "orc"} <= set(" ".join(rest_of_round(fight.rolled())).split())


@pytest.mark.parametrize(
    ("preset", "variant", "value", "why"),
    [
        ("cairn", "intercept", True, "needs Roundcaller to roll"),
        ("talislanta", "critical-hits", "maximum", "the Action Table has none"),
        ("talislanta", "exploding-damage", True, "the Action Table has none"),
        ("talislanta", "two-handed-damage", True, "the Action Table has none"),
        ("holmes", "own-dice", True, "no one die"),
        ("greyhawk", "own-dice", True, "no one die"),
        ("swords-wizardry", "steps", True, "no steps that can be switched off"),
        ("osric", "weapon-speed", True, "not rescaled for 1d6"),
        ("shadowdark", "weapon-speed", True, "first round alone"),
        ("bx", "dexterity-bonus", True, "modifiers to initiative are lost"),
        ("knave", "ties", "quicker", "names no score"),
        ("troika", "ties", "reroll", "never tie"),
        ("troika", "surprise", True, "modifiers to initiative change nothing"),
    ],
)
def test_a_mix_that_cannot_work_says_why(preset, variant, value, why):
    assert why in " ".join(warnings(choose_rules(BOOK, preset, {variant: value})))


@pytest.mark.parametrize("preset", ["bx", "swords-wizardry", "osric", "lotfp", "shadowdark", "popcorn"])
@pytest.mark.parametrize(("ties", "first"), [("players-first", "ann"), ("quicker", "orc"), ("reroll", None)])
def test_each_tie_rule_parts_a_tie(preset, ties, first):
    fight = Fight(preset, [ANN, orc(dexterity=11)], ties=ties)
    with_dice(fight, 2, 5)
    first = first or ("ann" if preset == "osric" else "orc")
    assert fight.rolled(ann=3, orc=3).ranks[0] == fight.active == {first}


@pytest.mark.parametrize(
    ("preset", "throwers", "totals"),
    [
        ("bx", ["ann"], {"ann": 5, "bob": 5, "orc": 1}),
        ("osric", ["ann"], {"ann": 1, "bob": 1, "orc": 5}),
        ("knave", ["ann"], {"ann": 5, "bob": 5, "orc": 2}),
        ("shadowdark", ["ann", "bob"], {"ann": 5, "bob": 3, "orc": 1}),
        ("popcorn", ["ann", "bob"], {"ann": 5, "bob": 3, "orc": 1}),
    ],
)
def test_players_roll_their_own_dice(preset, throwers, totals):
    fight = Fight(preset, [ANN, BOB, ORC], own_dice=True, roll_when="declared").do("start")
    assert fight.view["throwing"] == throwers
    with_dice(fight, *[5, 3][: len(throwers)])
    for one in throwers:
        fight.do("throw", combatant=one, by=one)
    assert fight.totals == totals
    assert fight.do("next_round").view["throwing"] == (throwers if len(throwers) == 1 else [])


@pytest.mark.parametrize("preset", ["holmes", "cairn", "troika"])
def test_own_dice_never_hold_up_an_order_with_no_die(preset):
    assert Fight(preset, [ANN, ORC], own_dice=True, roll_when="declared").do("start").view["phase"] == "act"


def test_a_change_of_preset_waits_for_the_round_and_rolls_afresh():
    fight = Fight("shadowdark", [ANN, ORC]).rolled(ann=20, orc=1)
    assert rest_of_round(fight.do("rules", preset="knave", variants={"roll-when": "referee"})) == ["ann", "orc"]
    assert rest_of_round(fight.rolled(ann=1)) == ["orc", "ann"]


def chance(fight):
    return fight.do("odds", combatant="ann", action="attack").last["referee"]["odds"].get("first")


@pytest.mark.parametrize("preset", BOOK.presets)
def test_odds_are_shown_only_where_they_are_exact(preset):
    assert (chance(Fight(preset, [ANN, ORC]).do("start")) is not None) == (preset in WITH_ODDS)


@pytest.mark.parametrize("roster", [[pc("ann", initiative_advantage=1), ORC], [ANN, orc(initiative_advantage=-1)]])
def test_no_odds_are_shown_where_someone_keeps_one_of_two_rolls(roster):
    assert chance(Fight("bx-individual", roster).do("start")) is None


def test_a_marker_and_the_surprised_are_not_in_the_odds():
    roster = [pc("ann", dexterity=12), orc(dexterity=10), marker("flood", 9) | {"side": "hostile"}]
    fight = Fight("lotfp", roster, surprise_round=True).do("start")
    assert chance(fight) == 21 / 36
    assert chance(fight.do("surprise", combatants=["orc"])) == 1


def test_an_attack_with_a_die_among_its_modifiers_has_no_odds():
    book = book_with('modifiers.favor = { label = "Favor", rolls = ["attack"], dice = "1d4" }')
    fight = Fight("bx", [ANN, ORC], book=book).do("attack_odds", combatant="ann", target="orc")
    assert not fight.last["referee"]["odds"].get("outcomes")


@pytest.mark.parametrize("blows", [[20], [2, 20]])
def test_a_save_promises_no_cast_to_a_caster_who_is_too_hurt_for_it(blows):
    variants = {"saved_spell": "cast", "hurt_casters": True, "disturbed_by": "any-attack"}
    fight = Fight("pahvelorn", [pc("mage", "magic-user"), orc()], **variants).do("start").declare("mage", "cast")
    fight.rolled(mage=5, orc=1).attack("orc", "mage", blows[0], dice={"save": 20})
    for face in blows[1:]:
        fight.attack("orc", "mage", face)
    assert "not cast, but is kept" in fight.text and fight.marks("mage") == ["interrupted"]
