"""Each game's own spells, with their limits and times, and the questions about those that have no figures."""

import pytest

from tests.sheets import samples
from tests.support.fight import Fight, applied, new_table, orc, pc
from tests.turns.packs import book_with

BF, SW = "basicfantasyrpg", "swords-wizardry"
SAVES = {"save_spells": 15, "save_breath": 15, "save_death": 15}


def monster(name, hit_dice=1, plus=0, **facts):
    return orc(name, hit_dice=hit_dice, hit_dice_plus=plus, **SAVES, **facts)


def table_that_rolls(face):
    table = new_table()
    table.source = lambda sides: min(face, sides)
    return table


def casting(spell, system=None, *others, face=1, level=5, cls="magic-user", preset="bx-side", book=None, **variants):
    """Every die that is not entered shows `face`."""
    fight = Fight(preset, table=table_that_rolls(face), book=book, steps=False, **variants)
    roster = [pc("mage", cls, level=level, ac=9), *(others or [monster("a")])]
    fight.do("roster", system=system, set=roster).do("start")
    return fight.declare("mage", "cast", spell=spell).rolled(**{"mage": 6, roster[-1]["id"]: 1})


def cast(fight, *targets, **more):
    return fight.do("cast", combatant="mage", targets=list(targets), **more)


def bearers(fight):
    return [name for name in fight.view["combatants"] if fight.conditions(name)]


def with_sheet(name, *others, preset="bx-side", table=None, **fields):
    spell = samples.ose_spell(name)
    spell["system"] |= fields
    mage = pc("mage", "magic-user", level=3) | {"sheet": samples.ose_character(items=[spell])}
    fight = Fight(preset, table=table or table_that_rolls(1), steps=False)
    return fight.do("roster", system="ose", set=[mage, *(others or [monster("a")])]).do("start"), spell["_id"]


def clicked(name, *targets, **fields):
    fight, item = with_sheet(name, **fields)
    fight.do("declare_item", combatant="mage", item=item).rolled()
    return fight.do("use_spell", by="mage", combatant="mage", item=item, targets=list(targets))


@pytest.mark.parametrize(
    ("system", "spell", "level", "form"),
    [
        ("ose", "MU3.03 Fire Ball", 5, {"save": "save_spells", "on_save": "half", "damage": "5d6"}),
        ("acks", "Fireball", 5, {"save": "save_breath", "on_save": "half", "damage": "5d6"}),
        ("acks", "Burning Hands", 9, {"save": "save_breath", "on_save": "half", "damage": "5d4"}),
        ("acks", "Cause Fear", 2, {"save": "save_death", "condition": "fleeing", "rounds": 120}),
        (BF, "Sleep", 2, {"save": "save_spells", "condition": "asleep", "rounds": 10}),
        (BF, "Light*", 2, {"save": "save_death", "condition": "blinded", "rounds": 480}),
        (BF, "Magic Missile", 4, {"damage": "2d6+2"}),
        (BF, "Cure Serious Wounds*", 7, {"heal": "2d6+7"}),
        (BF, "Cure Serious Wounds (reversed)", 7, {"damage": "2d6+7"}),
        (SW, "Magic Missile", 5, {"damage": "3d4+3"}),
        (SW, "Protection from Evil, 10-Foot Radius", 5, {"condition": "protected", "rounds": 360}),
        ("ose", "C4.4 Protection from Evil 10\u2032 radius", 7, {"condition": "protected", "rounds": 720}),
        ("ose", "C1.1r Cause Light Wounds", 2, {"damage": "1d6+1"}),
        ("ose", "MU3.06 Hold Person", 5, {"save": "save_spells", "condition": "paralyzed", "rounds": 300}),
        ("acks", "Hold Person", 5, None),
        ("shadowdark", "Magic Missile", 1, None),
    ],
)
def test_figures_belong_to_a_game(system, spell, level, form):
    assert casting(spell, system, level=level).starts_from("mage", "cast") == form


def test_a_clerics_spell_has_the_clerics_time():
    assert casting("Hold Person", cls="cleric").starts_from("mage", "cast")["rounds"] == 9 * 60
    fight = cast(casting("Hold Person", cls="fighter"), "a")
    assert fight.conditions("a") == {"paralyzed": None} and "the referee ends it" in fight.text


def test_sleep_takes_the_weakest_first_and_lasts_4d4_turns():
    foes = [monster("c", 3, 2), monster("b", 2), monster("a", 1, -1), monster("bones", traits="undead")]
    fight = cast(casting("Sleep", None, *foes, monster("ogre", 4, 1), face=2), "c", "b", "a", "bones", "ogre")
    assert bearers(fight) == ["b", "a"] and fight.conditions("a") == {"asleep": 8 * 60}
    assert "traits: Undead" in fight.text and "hit dice: 4" in fight.text and "stretch" in fight.text
    assert not any(word in str(fight.last["public"]["lines"]).lower() for word in ("undead", "hit dice", "stretch"))


@pytest.mark.parametrize(
    ("system", "hit_dice", "plus", "asleep"),
    [
        ("ose", 4, 1, ["a"]),
        ("ose", 4, 2, []),
        ("ose", 3, 0, []),
        ("acks", 3, 0, ["a"]),
        (BF, 4, 0, []),
        (SW, 4, 2, ["a"]),
    ],
)
def test_sleep_on_one_strong_creature_when_the_dice_are_low(system, hit_dice, plus, asleep):
    assert bearers(cast(casting("Sleep", system, monster("a", hit_dice, plus)), "a")) == asleep


def test_sleep_on_ogres_takes_one():
    assert bearers(cast(casting("Sleep", None, monster("a", 4, 1), monster("b", 4, 1)), "a", "b")) == ["a"]


def test_swords_and_wizardrys_sleep_counts_creatures():
    fight = cast(casting("Sleep", SW, *(monster(name, 2) for name in "abc")), *"abc")
    assert bearers(fight) == ["a", "b"]


def test_whoever_has_no_facts_is_affected_and_the_card_says_so():
    fight = cast(casting("Sleep", None, orc("a")), "a")
    assert bearers(fight) == ["a"] and "not checked: traits, hit dice" in fight.text


def test_hold_person_spares_the_undead_and_great_monsters_but_no_character():
    knight = pc("knight", "fighter", level=9, **SAVES)
    fight = casting("Hold Person", None, knight, monster("troll", 6, 3), monster("bones", traits="undead"))
    assert bearers(cast(fight, "troll", "bones", "knight")) == ["knight"]


@pytest.mark.parametrize(("system", "kind"), [("ose", None), ("acks", "damage"), (BF, "damage")])
def test_a_cure_on_the_undead(system, kind):
    fight = cast(casting("Cure Light Wounds", system, monster("a", traits="undead")), "a")
    assert [one for one in ("damage", "heal") if fight.effects(one)] == ([kind] if kind else [])


@pytest.mark.parametrize(
    ("system", "weapon", "amount"),
    [("ose", "one-handed", -5), ("ose", "missile", -7), (BF, "one-handed", -3), (BF, "missile", -6)],
)
def test_shield(system, weapon, amount):
    fight = cast(casting("Shield", system, monster("a", weapon=weapon)))
    assert sum(applied(fight.attack("a", "mage", 10).roll("attack")).values()) == amount


@pytest.mark.parametrize(("system", "dealt"), [("ose", [("a", 2)]), ("acks", []), (BF, [])])
def test_shield_stops_magic_missile_in_some_games(system, dealt):
    assert cast(casting("Magic Missile", system, level=1).give("shielded", "a"), "a").changes("damage") == dealt


def test_striking_adds_a_die_and_makes_the_blow_magic():
    pack = '[triggers.glow]\nlabel = "Glow"\non = "hit"\nwhen = { tags = "magic" }\nthen = { text = "It glows." }'
    fight = casting("Striking", None, pc("ann", "fighter"), monster("a"), face=3, book=book_with(f"format = 3\n{pack}"))
    cast(fight, "ann").attack("ann", "a", 19)
    assert fight.changes("damage") == [("a", 6)] and "It glows." in fight.text


def test_haste_doubles_the_attacks():
    fight = casting("Haste", None, pc("ann", "fighter"), monster("a")).give("hasted", "ann")
    fight.attack("ann", "a", by="ann").attack("ann", "a", by="ann")
    assert "no attack left" in fight.error("attack", by="ann", combatant="ann", target="a")["message"]


def test_a_plain_arrow_does_nothing_to_the_missile_proof():
    fight = cast(casting("Protection from Normal Missiles", None, monster("a", weapon="missile")), "mage")
    assert fight.attack("a", "mage", 19).changes("damage") == []


@pytest.mark.parametrize(("system", "dealt"), [("ose", 2), (BF, 1), (SW, 1)])
def test_bless_adds_to_damage_only_where_the_game_says(system, dealt):
    fight = casting("Bless", system, pc("ann", "fighter"), monster("a"))
    assert cast(fight, "ann").attack("ann", "a", 19).changes("damage") == [("a", dealt)]


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize("system", [None, "ose", "acks", BF, SW, "shadowdark"])
def test_an_older_packs_spells_hold_in_every_game(system, format):
    text = (
        '[spells]\nsleep.rounds = 3\nweb = { label = "Web", damage = "1d4" }\nmine = { label = "Haste", heal = "1d8" }'
    )
    book = book_with(f"format = {format}\n{text}")
    forms = [casting(spell, system, book=book).starts_from("mage", "cast") for spell in ("Sleep", "Web", "Haste")]
    assert forms == [{"condition": "asleep", "rounds": 3}, {"damage": "1d4"}, {"heal": "1d8"}]


def test_a_spell_with_no_figures_asks_the_referee_with_those_of_the_sheet():
    fight = clicked("Frost Lance", "a", save="breath", roll="2d6 Cold Damage").restarted()
    assert not fight.effects("spell-cast") and not fight.answers("give_figures", by="mage")
    assert "Frost" not in str(fight.last["public"]["view"]["prompts"])
    fight.answer("2d6 damage, or half on a save", dice={"damage": [3, 4], "save": 20})
    assert fight.changes("damage") == [("a", 3)] and len(fight.effects("spell-cast")) == 1


@pytest.mark.parametrize(("answer", "asked"), [("I will rule on it", True), ("No effect, and do not ask again", False)])
def test_no_effect_counts_once_unless_it_is_remembered(answer, asked):
    first = clicked("Detect Magic", "a").answer(answer)
    assert len(first.effects("spell-cast")) == 1
    assert bool(clicked("Detect Magic", "a", table=first.table).answers("give_figures")) == asked


def test_the_form_can_say_no_effect():
    fight = cast(casting("Sleep"), "a", condition="asleep", no_effect=True)
    assert bearers(fight) == [] and len(fight.effects("spell-cast")) == 1


@pytest.mark.parametrize(("spell", "targets"), [("Sleep", []), ("Blight", ["mage"])])
def test_a_spell_is_not_spent_on_nobody(spell, targets):
    fight, item = with_sheet(spell)
    fight.do("declare_item", combatant="mage", item=item).rolled()
    assert "needs a target" in fight.error("use_spell", combatant="mage", item=item, targets=targets)["message"]


@pytest.mark.parametrize("spell", ["Light", "Knock"])
def test_a_spell_for_a_place_needs_no_target(spell):
    assert len(clicked(spell).effects("spell-cast")) == 1


def test_healing_with_no_target_offers_the_caster():
    fight = clicked("Cure Light Wounds")
    assert not fight.effects("spell-cast")
    assert fight.answer("Cast it on Mage", by="mage").changes("heal") == [("mage", 2)]
    assert not fight.do("undo").answer("Choose another target", by="mage").effects("spell-cast")


def test_a_reversed_spell_spends_the_straight_one():
    fight, item = with_sheet("Cure Light Wounds")
    cast(fight.declare("mage", "cast", spell="cause light wounds").rolled(), "a")
    assert fight.changes("damage") == [("a", 2)] and fight.effects("spell-cast")[0]["item"] == item
    fight, item = with_sheet("Cure Light Wounds")
    cast(fight.declare("mage", "cast", item=item).rolled(), "a", heal="1d6+1", reversed=True)
    assert fight.changes("damage") == [("a", 2)] and not fight.effects("heal")


def test_a_misspelt_name_offers_the_nearest_on_the_sheet():
    fight, item = with_sheet("MU1.06 Magic Missile")
    fight.declare("mage", "cast", spell="Majic Missle").answer("Declare MU1.06 Magic Missile", by="mage")
    assert fight.view["combatants"]["mage"]["declaration"]["item"] == item


@pytest.mark.parametrize("preset", ["osric", "adnd2e"])
def test_a_casting_time_is_asked_once(preset):
    fight, item = with_sheet("Sleep", preset=preset)
    fight.do("declare_item", combatant="mage", item=item).answer("3", by="mage")
    again, item = with_sheet("Sleep", preset=preset, table=fight.table)
    assert not again.do("declare_item", combatant="mage", item=item).answers("give_casting_time")
    assert 3 in map(abs, applied(again.rolled().row("mage")).values())


def test_the_dice_wait_for_a_casting_time():
    spell = samples.ose_spell("Sleep")
    mage = pc("mage") | {"sheet": samples.ose_character(items=[spell])}
    fight = Fight("osric", roll_when="declared").do("roster", system="ose", set=[mage, monster("a")]).do("start")
    fight.declare("a", "attack").do("declare_item", combatant="mage", item=spell["_id"])
    assert fight.when == ("declare", 1) and fight.answer("1").when == ("act", 1)


@pytest.mark.parametrize(("written", "plus"), [("4d8+1", 1), ("4+1", 1), ("1d8-1", -1), ("3d8", None), ("1/2", None)])
def test_what_is_added_to_hit_dice_is_read(written, plus):
    sheet = samples.changed(samples.ose_monster(), {"system.hp.hd": written})
    fight = Fight("bx").do("roster", system="ose", set=[orc() | {"sheet": sheet}])
    assert fight.facts("orc").get("hit_dice_plus") == plus


def test_a_game_system_of_which_nothing_is_known_does_not_get_the_spells_of_bx():
    fight = Fight("bx-side", [pc("mage", "magic-user"), orc()]).do("roster", map={}).do("start")
    fight.declare("mage", "cast", spell="Magic Missile").rolled(mage=6, orc=1).restarted()
    assert fight.do("cast", combatant="mage", targets=["orc"]).answers("give_figures")
    assert fight.effects("damage") == []
