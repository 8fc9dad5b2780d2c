"""Triggers, from the form that writes one to the card and the question that it makes."""

import pytest
from playwright.sync_api import expect

from tests.browser import internals
from tests.browser.evening import FIRST, bearing, character, hit_points, item, monster, natural
from tests.browser.house_rules import click, field, open_house_rules
from tests.browser.table import bar, panel, until
from tests.browser.test_house_rules import in_both_schemes, page
from tests.sheets import samples

__all__ = ["page"]
AXE = item(samples.ose_weapon("Battle axe", "1d8"))
SWORD = item(samples.ose_weapon("Sword", "1d8"))


def duel(new_table, carried, variants=None):
    """A fighter with AC 4 and 20 hit points, and an ogre with THAC0 18."""
    table = new_table("bx", variants, system="ose")
    table.world.set_setting("ose.initiative", "individual")
    fighter = character("Fighter", 3, 4, 20)
    table.add("Fighter", fighter | {"items": [*fighter["items"], carried]}, player=FIRST)
    table.add("Ogre", monster(5, 40, 12, natural("Club", "1d10")))
    return table


def strike(table, who, target, face, **args):
    dice = {"attack": [face], "damage": [6]}
    table.send("attack", combatant=table.id(who), target=table.id(target), dice=dice, **args)


@pytest.mark.own_service
def test_a_natural_20_with_an_axe_knocks_the_target_down(page, new_table):
    open_house_rules(page)
    page.get_by_role("button", name="Add a condition").click()
    field(page, "Name").fill("Prone")
    field(page, "Token status").fill("prone")
    click(page, "Put it in the pack")
    page.get_by_role("button", name="Add a trigger").click()
    field(page, "Name").fill("Felling blow")
    field(page, "If").select_option(label="The attack die")
    field(page, "The attack die at least").fill("20")
    field(page, "And if").select_option(label="The weapon or spell")
    field(page, "Axe").check()
    field(page, "To whom").select_option(label="The target")
    field(page, "Then").select_option(label="Gets a condition")
    field(page, "Condition").select_option(label="Prone")
    sentence = (
        "When someone’s blow hits, if the attack die is 20 or more and the weapon or spell is axe,"
        " then the target is Prone."
    )
    expect(page.locator(".sentence")).to_have_text(sentence)
    expect(page.locator(".sentence")).to_be_in_viewport()
    assert in_both_schemes(page) == []
    click(page, "Save")
    expect(page.locator("#state")).to_have_text("Saved")
    expect(page.locator("#entries")).to_contain_text(sentence)

    table = duel(new_table, AXE)
    referee = table.gather()
    until(lambda: "felling-blow" in referee.evaluate(internals.VARIANT_NAMES))
    table.begin()
    table.roll(Fighter=6, Ogre=1)
    for weapon, face in (SWORD, 20), (AXE, 19):
        strike(table, "Fighter", "Ogre", face, item=weapon["_id"])
        assert "Felling blow" not in table.cards(referee)[-1] and bearing(table, "prone") == []
        table.send("undo")
    strike(table, "Fighter", "Ogre", 20, item=AXE["_id"])
    card = table.cards(referee)[-1]
    assert "Felling blow" in card and "Prone" in card and bearing(table, "prone") == ["Ogre"]


def test_a_player_breaks_a_shield_and_undo_gives_it_back(new_table):
    table = duel(new_table, item(samples.ose_armor("Shield", 1), type="shield"), {"splintered-shields": True})
    table.world.set_setting("roundcaller.damage", "auto")
    referee, player = table.gather(FIRST)
    table.begin()
    table.roll(Fighter=1, Ogre=6)

    def conditions():
        return [one["name"] for one in table.view["combatants"][table.id("Fighter")].get("conditions", [])]

    strike(table, "Ogre", "Fighter", 19)
    question = "Fighter is about to take 6 damage. Break your shield to stop the blow?"
    expect(bar(player)).to_contain_text(question)
    assert hit_points(table, "Fighter") == [20]
    table.press(bar(player), "Yes")
    assert "The shield splinters" in table.cards(player)[-1]
    assert (hit_points(table, "Fighter"), conditions(), table.view["effects"]) == ([20], ["splintered"], [])

    table.press(panel(referee), "Undo")
    assert (hit_points(table, "Fighter"), conditions()) == ([20], [])
    expect(bar(player)).to_contain_text(question)
    table.press(bar(player), "No")
    assert (hit_points(table, "Fighter"), conditions()) == ([14], [])


def test_the_switches_have_their_titles_and_a_charge_is_offered_only_while_it_is_on(table):
    referee, thief = table.gather("First")
    table.begin()
    table.roll(Thief=1, Mage=6, Orc_1=6)
    table.press(panel(thief), "Attack")
    form = panel(thief).locator("form")
    expect(form.get_by_label("Target")).to_be_visible()
    expect(form.get_by_label("Maneuver")).to_have_count(0)

    window = referee.open_menu("roundcaller.variants")
    window.locator("summary").click()
    titled = {"Attacks": 6, "Damage": 3, "Wounds and dying": 2}
    for title, count in titled.items():
        expect(window.get_by_role("group", name=title, exact=True).locator(".rc-rule")).to_have_count(count)
    window.locator("[name=charge]").check()
    table.press(window, "Save")
    table.send("hold")
    table.send("next_round")
    table.roll(Thief=1, Mage=6, Orc_1=6)
    table.press(panel(thief), "Attack")
    expect(form.get_by_label("Maneuver").locator("option")).to_have_text(["—", "Charge"])


def test_a_character_bleeds_to_death_on_a_sheet_where_damage_usually_stops_at_zero(new_table):
    table = duel(new_table, SWORD, {"at-zero": "bleeding"})
    referee, _ = table.gather(FIRST)
    table.begin()
    table.roll(Fighter=1, Ogre=6)
    table.send("affect", targets=[table.id("Fighter")], damage="30")
    table.press(panel(referee), "Skip")
    assert (hit_points(table, "Fighter"), bearing(table, "unconscious"), bearing(table, "dead")) == ([20], [], [])
    table.world.set_setting("roundcaller.damage", "auto")
    table.send("affect", targets=[table.id("Fighter")], damage="28")
    assert (hit_points(table, "Fighter"), bearing(table, "unconscious")) == ([-8], ["Fighter"])
    table.send("hold")
    table.send("next_round")
    assert "takes 1 damage" in table.cards(referee)[-1] and bearing(table, "dead") == []
    table.roll(Ogre=6)
    table.send("hold")
    table.send("next_round")
    assert bearing(table, "dead") == ["Fighter"]
    table.press(panel(referee), "Undo")
    assert (hit_points(table, "Fighter"), bearing(table, "dead")) == ([-9], [])
    # This is the system's own Apply Healing.
    for amount, left in (2, -7), (50, 20):
        referee.evaluate("async by => void (await game.actors.getName('Fighter').applyDamage(by, -1))", amount)
        assert hit_points(table, "Fighter") == [left]
