"""The weapon that was declared from a sheet, or last used, is the one that counts."""

import pytest

from tests.sheets import samples as s
from tests.support.fight import Fight, applied, orc, pc

SWORD, BOW = s.ose_weapon("Sword", "1d8"), s.ose_weapon("Bow", melee=False, missile=True)
AXE, DAGGER = s.ose_weapon("Axe", "1d6", bonus=2), s.ose_weapon("Dagger", "1d4", missile=True)
POLEARM = s.changed(s.ose_weapon("Polearm", "1d10"), {"system.slow": True})


def armed(first, *others, preset="pahvelorn", **variants):
    """Ann has +3 for strength and −1 for dexterity."""
    sheet = s.ose_character(items=[s.changed(first, {"system.equipped": True}), *others], str=18, dex=6)
    fight = Fight(preset, **variants).do("roster", system="ose", set=[pc("ann") | {"sheet": sheet}, orc()])
    return fight.do("start")


def declare(fight, item, **more):
    return fight.do("declare_item", by="ann", combatant="ann", item=item, **more)


def steps(fight):
    return [turn["step"] for turn in fight.view["turns"] if "ann" in turn["combatants"]]


@pytest.mark.parametrize("item", [{}, {"item": "Dagger"}])
def test_a_dagger_that_was_declared_as_thrown_has_the_bonuses_of_a_missile(item):
    fight = declare(armed(SWORD, DAGGER), "Dagger", ranged=True).rolled(ann=1, orc=6)
    fight.attack("ann", "orc", 19, dice={"damage": 3}, **item)
    assert (sum(applied(fight.roll("attack")).values()), fight.roll("damage")["total"]) == (-1, 3)


@pytest.mark.parametrize(("kind", "named"), [("one-handed", True), ("staff", False)])
def test_adding_details_keeps_the_weapon_that_was_clicked(kind, named):
    fight = declare(armed(SWORD, AXE), "Axe").declare("ann", "attack", by="ann", weapon=kind, standing=True)
    assert ("Weapon: Axe." in fight.rolled(ann=1, orc=6).attack("ann", "orc", 10, damage="1d6").text) == named


@pytest.mark.parametrize(
    ("item", "ways"),
    [("Sword", {"blade"}), ("Mace", {"blunt"}), ("Bow", set()), ("Sling", {"blunt"}), ("Zhor", {"blade", "blunt"})],
)
@pytest.mark.parametrize("way", ["blade", "blunt"])
def test_only_a_blade_has_a_flat_and_it_is_no_blunt_weapon(item, ways, way):
    others = [s.ose_weapon("Mace"), s.ose_weapon("Zhor"), s.ose_weapon("Sling", melee=False, missile=True)]
    fight = armed(SWORD, BOW, *others, subdual=True).rolled(ann=1, orc=6)
    reply = fight.send(fight.frame("attack", combatant="ann", target="orc", item=item, subdual=way))
    assert reply.get("rule") == (None if way in ways else "subdual")


def test_all_attack_uses_the_declared_weapon_and_names_it():
    fight = declare(armed(SWORD, AXE), "Axe").rolled(ann=1, orc=6)
    fight.do("attack_all", combatants=["ann"], targets=["orc"], dice={"attack": [10]})
    assert (fight.roll("attack")["total"], "Weapon: Axe." in fight.text) == (15, True)


@pytest.mark.parametrize(("item", "timed", "told"), [("Bow", True, True), ("Axe", True, False), ("Bow", False, False)])
def test_only_the_referee_may_use_a_weapon_that_initiative_did_not_count(item, timed, told):
    fight = declare(armed(SWORD, AXE, BOW, weapon_speed=timed), "Sword").rolled(ann=1, orc=6)
    if told:
        fight.refused("use_weapon", by="ann", combatant="ann", item=item, target="orc")
    fight.do("use_weapon", by=None if told else "ann", combatant="ann", item=item, target="orc")
    assert ("rolled for another kind of weapon" in fight.seen) == told


def test_the_bow_is_put_away_once_the_sword_has_been_used():
    fight = declare(armed(SWORD, BOW), "Bow").rolled(ann=1, orc=6).do("next_round").rolled(ann=1, orc=6)
    assert "Weapon: Bow." in fight.attack("ann", "orc", 10).text
    fight.do("next_round").rolled(ann=1, orc=6).do("use_weapon", combatant="ann", item="Sword", target="orc")
    fight.do("next_round").rolled(ann=1, orc=6).attack("ann", "orc", 10)
    assert fight.roll("attack")["total"] == 13


@pytest.mark.parametrize(
    ("weapons", "declared", "expected"),
    [
        ((SWORD, POLEARM), "Polearm", ["movement", "slow"]),
        ((POLEARM, SWORD), "Sword", ["movement", "melee"]),
        ((POLEARM, BOW), "Bow", ["movement", "missiles", "melee"]),
    ],
)
def test_the_declared_weapon_says_who_is_slow(weapons, declared, expected):
    assert steps(declare(armed(*weapons, preset="bx"), declared).rolled(ann=6, orc=1)) == expected


def test_a_slow_weapon_that_was_not_declared_must_wait_for_the_others():
    fight, click = armed(SWORD, POLEARM, preset="bx").rolled(ann=6, orc=1), {"item": "Polearm", "target": "orc"}
    assert "must press Delay" in fight.error("use_weapon", by="ann", combatant="ann", **click)["message"]
    fight.do("delay", by="ann", combatants=["ann"]).do("next").do("next")
    assert fight.do("use_weapon", by="ann", combatant="ann", **click).rolls("attack")


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("attack", {"combatant": "ann", "target": "orc"}),
        ("attack_all", {"combatants": ["ann"], "targets": ["orc"]}),
        ("attack_object", {"combatant": "ann", "location": "head"}),
    ],
)
@pytest.mark.parametrize(("weapons", "item"), [((POLEARM, SWORD), {}), ((SWORD, POLEARM), {"item": "Polearm"})])
def test_no_button_lets_a_slow_weapon_strike_early_unless_the_referee_overrides(command, args, weapons, item):
    fight = armed(*weapons, preset="bx", called_shots=True).rolled(ann=6, orc=1)
    assert "must wait" in fight.error(command, by="ann", **args, **item)["message"]
    assert fight.do(command, override=True, **args, **item).text.count("Overridden: That attack must wait") == 1


def test_a_slow_weapon_strikes_in_its_own_step():
    fight = armed(POLEARM, preset="bx").rolled(ann=6, orc=1).do("next").do("next").do("next")
    assert fight.attack("ann", "orc", 10).roll("attack")["total"] == 13


@pytest.mark.parametrize(("ann_die", "nexts", "waits"), [(1, 1, True), (3, 0, True), (6, 0, False)])
def test_a_delay_does_not_put_a_slow_weapon_before_those_of_a_faster_or_tied_side(ann_die, nexts, waits):
    fight = armed(SWORD, POLEARM, preset="bx").do("roster", set=[pc("bo"), orc(slow=True)]).rolled(ann=ann_die, orc=3)
    for _ in range(nexts):
        fight.do("next")
    fight.do("delay", combatants=["ann"]).do("next")
    if not nexts:
        fight.do("next")
    fight.do("resume", combatants=["ann"]).do("next")
    reply = fight.send(fight.frame("use_weapon", by="ann", combatant="ann", item="Polearm", target="orc"))
    assert (fight.active, "must wait" in reply.get("message", "")) == ({"ann"}, waits)


def test_a_click_on_a_corpse_spends_no_attack():
    fight = armed(SWORD).do("roster", set=[orc("imp")]).rolled(ann=1, orc=6).set("orc", defeated=True)
    click = {"by": "ann", "combatant": "ann", "item": "Sword"}
    assert fight.error("use_weapon", target="orc", **click)["message"].startswith("Orc is out of the fight.")
    assert fight.do("use_weapon", target="imp", **click).rolls("attack")


@pytest.mark.parametrize(("kind", "dealt"), [("missile", 6), ("thrown", 6), ("two-handed", 8)])
def test_the_damage_rating_of_a_weapon_that_is_not_on_record_is_asked_for(kind, dealt):
    fight = Fight("talislanta", [pc("ann", damage_rating=10, damage_bonus=2), orc()]).do("start")
    fight.declare("ann", "attack", weapon=kind).rolled()
    assert "“Damage rating”" in fight.error("attack", combatant="ann", target="orc")["message"]
    assert "“Damage rating”" in fight.error("attack_all", combatants=["ann"], targets=["orc"])["message"]
    assert fight.attack("ann", "orc", 15, damage_rating=6).roll("damage")["total"] == dealt


def test_a_bow_that_is_not_on_the_sheet_has_neither_the_dice_nor_the_bonuses_of_the_sword():
    fight = armed(AXE).declare("ann", "attack", weapon="missile").rolled(ann=1, orc=6)
    assert "“Damage dice”" in fight.error("attack", combatant="ann", target="orc")["message"]
    fight.attack("ann", "orc", 19, damage="1d6", dice={"damage": 3})
    assert (sum(applied(fight.roll("attack")).values()), fight.roll("damage")["total"]) == (-1, 3)


@pytest.mark.parametrize(("usual", "other"), [("one-handed", "missile"), ("missile", "one-handed")])
def test_a_sheets_one_bonus_to_hit_is_not_carried_between_melee_and_range(usual, other):
    fight = Fight("pahvelorn", [pc("ann", "fighter", weapon=usual, attack_bonus=2), orc()]).do("start")
    fight.declare("ann", "attack", weapon=other).rolled()
    assert "bonus to hit" in fight.error("attack", combatant="ann", target="orc")["message"]
    assert fight.attack("ann", "orc", 10, damage="1d6", modifier=1).roll("attack")["total"] == 11


@pytest.mark.parametrize(
    ("details", "total"),
    [
        ({"wields": "Sword"}, 10),
        ({"wields": "Axe"}, 5),
        ({"wields": "Axe", "ready": True}, 10),
        ({"wields": "Sword", "ready": False}, 5),
        ({"wields": "Bow", "ready": True}, 15),
    ],
)
def test_another_weapon_must_be_drawn_even_if_it_is_of_the_same_kind(details, total):
    fight = armed(SWORD, AXE, BOW, preset="talislanta").declare("ann", "attack", **details)
    assert fight.rolled(ann=10).totals["ann"] == total


def test_where_the_sheets_roll_a_declared_shot_uses_up_the_ready_arrow():
    fight = Fight("talislanta", [pc("ann", weapon="missile"), orc()], resolution="sheet").do("start")
    fight.declare("ann", "aim", target="orc").rolled().do("next_round")
    totals = []
    for _ in range(2):
        totals.append(fight.declare("ann", "attack").rolled(ann=10).totals["ann"])
        fight.do("next_round")
    assert totals == [15, 5]


def to_hit_next_round(fight):
    fight.do("next_round")
    if fight.view["phase"] == "declare":
        fight.rolled(ann=1, orc=6)
    return fight.attack("ann", "orc", 10).roll("attack")["total"] - 10


@pytest.mark.parametrize(("standing", "bonus"), [(True, -1), (False, 3)])
def test_a_standing_declaration_keeps_its_weapon_and_how_it_is_used(standing, bonus):
    fight = armed(DAGGER, SWORD).do("hold").declare("ann", "attack", standing=standing)
    declare(fight, "Dagger", ranged=True).rolled(ann=1, orc=6).attack("ann", "orc", 10)
    assert (to_hit_next_round(fight), "on record" in fight.text) == (bonus, False)


def test_a_thrown_weapon_does_not_replace_the_one_that_was_in_hand():
    fight = declare(armed(POLEARM, DAGGER, preset="bx"), "Dagger", ranged=True).rolled(ann=6, orc=1)
    fight.do("next").attack("ann", "orc", 10).do("next_round").rolled(ann=6, orc=1)
    assert steps(fight) == ["movement", "slow"]
    fight = declare(armed(SWORD, DAGGER, AXE), "Axe").rolled(ann=1, orc=6).do("hold").do("next_round")
    declare(fight, "Dagger", ranged=True).rolled(ann=1, orc=6).attack("ann", "orc", 10)
    assert to_hit_next_round(fight) == 5


def test_going_back_to_a_bow_that_is_first_on_the_sheet():
    fight = declare(armed(BOW, SWORD), "Sword").rolled(ann=1, orc=6)
    assert to_hit_next_round(fight.attack("ann", "orc", 10, item="Bow")) == -1


def test_a_weapon_that_is_declared_from_the_sheet_rearms():
    fight = declare(armed(SWORD).give("disarmed", "ann"), "Sword").rolled(ann=1, orc=6)
    assert (fight.conditions("ann"), fight.attack("ann", "orc", 20).roll("damage")["dice"]) == ({}, "1d8")


def test_an_intercept_is_made_with_the_declared_weapon():
    fight = declare(armed(SWORD, AXE).do("roster", set=[pc("bo", "fighter", ac=5)]), "Axe").rolled(ann=6, bo=6, orc=1)
    fight.attack("orc", "bo", 10, interceptor="ann", dice={"intercept": 10})
    assert fight.roll("intercept")["total"] == 15


def test_a_delay_that_is_cut_short_does_not_hasten_a_slow_weapon():
    fight = armed(POLEARM, preset="bx").do("roster", set=[pc("bo")]).rolled(ann=6, orc=1)
    fight.do("delay", combatants=["ann"]).do("resume", combatants=["ann"]).do("next")
    assert "must wait" in fight.error("use_weapon", by="ann", combatant="ann", item="Polearm", target="orc")["message"]


def test_players_are_not_told_which_weapon_a_monster_picked():
    sheet = s.ose_character(items=[s.changed(SWORD, {"system.equipped": True}), AXE])
    fight = armed(SWORD).do("roster", set=[orc() | {"sheet": sheet}]).rolled(ann=6, orc=1)
    fight.attack("orc", "ann", 10, item="Axe")
    assert "Weapon: Axe." in fight.text and "Axe" not in str(fight.last["public"]["lines"])


@pytest.mark.parametrize(
    ("command", "args"),
    [("attack", {"combatant": "ann", "target": "orc"}), ("attack_all", {"combatants": ["ann"], "targets": ["orc"]})],
)
@pytest.mark.parametrize(("steps_taken", "weapon", "total"), [(1, "Bow", 9), (2, "Sword", 13)])
def test_the_missiles_step_uses_the_bow_and_the_melee_step_the_sword(command, args, steps_taken, weapon, total):
    fight = armed(SWORD, BOW, preset="bx").rolled(ann=6, orc=1)
    for _ in range(steps_taken):
        fight.do("next")
    assert (fight.starts_from("ann", "attack") or {}).get("item") == weapon
    assert fight.do(command, **args, dice={"attack": 10}).roll("attack")["total"] == total


@pytest.mark.parametrize(
    ("weapons", "declared", "total"), [((BOW, POLEARM, AXE), None, 15), ((BOW, AXE), "Bow", 9), ((BOW,), None, 9)]
)
def test_the_melee_step_uses_a_carried_weapon_unless_the_bow_was_declared_or_is_all(weapons, declared, total):
    fight = armed(*weapons, preset="bx")
    if declared:
        declare(fight, declared)
    fight.rolled(ann=6, orc=1).do("next").do("next")
    assert (fight.view["step"], fight.attack("ann", "orc", 10).roll("attack")["total"]) == ("melee", total)


def test_a_crossbow_that_is_only_carried_gives_no_missiles_step():
    crossbow = s.changed(BOW, {"system.slow": True})
    assert steps(armed(SWORD, crossbow, preset="bx").rolled(ann=6, orc=1)) == ["movement", "melee"]


def with_the_axe():
    """The axe has +2, on top of Ann's +3."""
    return declare(armed(SWORD, AXE, DAGGER), "Axe").rolled(ann=1, orc=6)


def test_a_declared_weapon_of_the_same_kind_stays_in_hand_until_the_first_is_used():
    fight = with_the_axe()
    assert [to_hit_next_round(fight), to_hit_next_round(fight)] == [5, 5]
    assert to_hit_next_round(fight.attack("ann", "orc", 10, item="Sword")) == 3


def test_or_until_the_sheet_equips_another():
    fight = with_the_axe().do("next_round")
    sheet = s.ose_character(items=[s.changed(DAGGER, {"system.equipped": True}), SWORD, AXE], str=18)
    assert to_hit_next_round(fight.set("ann", sheet=sheet)) == 3


def test_a_dagger_that_was_thrown_does_not_replace_the_sword():
    fight = declare(armed(SWORD, DAGGER), "Dagger", ranged=True).rolled(ann=1, orc=6).attack("ann", "orc", 10)
    assert fight.do("next_round").rolled(ann=1, orc=6).attack("ann", "orc", 20).roll("damage")["dice"] == "1d8"


def test_a_bow_that_replaced_a_crossbow_is_not_slow_in_the_next_round():
    crossbow = s.changed(s.ose_weapon("Crossbow", melee=False, missile=True), {"system.slow": True})
    fight = declare(armed(crossbow, BOW, preset="bx"), "Bow").rolled(ann=6, orc=1).do("next_round")
    assert steps(fight.rolled(ann=6, orc=1)) == ["movement", "missiles", "melee"]


def test_an_intercept_is_made_with_a_weapon_that_stayed_in_hand():
    fight = with_the_axe().do("roster", set=[pc("bo", "fighter", ac=5)]).do("next_round").rolled(ann=6, bo=6, orc=1)
    fight.attack("orc", "bo", 10, interceptor="ann", dice={"intercept": 10})
    assert fight.roll("intercept")["total"] == 15


def test_a_disarmed_archer_has_bare_hands_ready_and_no_arrow_on_the_string_afterwards():
    fight = Fight("talislanta", [pc("ann", weapon="missile"), orc()]).give("disarmed", "ann")
    assert fight.facts("ann")["ready"]
    assert not fight.give("disarmed", "ann", clear=True).facts("ann")["ready"]


def test_a_character_who_attacks_twice_a_round_must_draw_too():
    weapons = [s.changed(s.hyperborea_weapon(name, "1d6"), {"system.rof": "2/1"}) for name in ("Sword", "Axe")]
    ann = pc("ann") | {"sheet": s.hyperborea_character(items=weapons)}
    fight = Fight("talislanta").do("roster", system="hyp3e", set=[ann, orc()]).do("start")
    _, other = (weapon["id"] for weapon in fight.view["combatants"]["ann"]["weapons"])
    assert fight.declare("ann", "attack", wields=other).rolled(ann=10).totals["ann"] == 5
