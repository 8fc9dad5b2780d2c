"""The roster review, Sheet Fields, and house rules in the settings."""

import pytest

from tests.browser import internals
from tests.browser.table import panel, sheet, until

PACK = """
[variants.heavy-boots]
label = "Heavy boots"
hint = "Everyone is slower."
default = true

[modifiers.heavy-boots]
label = "Heavy boots"
rolls = ["initiative"]
rule = "heavy-boots"
value = -2
"""


def test_a_correction_in_the_roster_is_remembered_for_the_next_fight(new_table):
    table = new_table()
    table.add("Thief", sheet(class_="Halfling Thief", level=1, armor="light"), player="First")
    table.add("Orc", sheet(ac=6), copies=12)
    referee = table.gather()
    table.press(panel(referee), "Roster")
    window = referee.page.locator("#roundcaller-roster")
    assert window.locator(".rc-entry .rc-name").all_inner_texts() == ["Thief", "Orc ×12"]
    thief = window.get_by_role("region", name="Thief")
    assert "Guessed" in thief.locator("label", has_text="Class").first.inner_text()
    assert "Missing" in thief.locator("label", has_text="Dexterity").inner_text()

    thief.get_by_label("Dexterity").fill("lots")
    referee.page.keyboard.press("Tab")
    table.settle()
    assert "lots" in window.get_by_role("alert").inner_text()
    thief.get_by_label("Dexterity").fill(" 15 ")
    referee.page.keyboard.press("Tab")
    window.get_by_role("region", name="Orc").get_by_label("Shares a die with").fill("Raiders")
    referee.page.keyboard.press("Tab")
    table.settle()
    assert {who.get("group") for who in table.view["combatants"].values()} == {None, "Raiders"}

    table.world.delete(table.combat)
    table.combat = table.world.add_combat(table.tokens.values())
    table.settle()
    assert table.view["combatants"][table.id("Thief")]["facts"]["dexterity"] == 15


def test_a_players_further_npc_follows_their_character(table):
    table.add("Porter", sheet(), player="Second")
    referee = table.gather()
    table.begin()
    table.roll(Thief=6, Mage=1, Orc_1=6)
    assert table.totals(referee)[:2] == [("Mage", 4), ("Porter", 4)]

    table.press(panel(referee), "Roster")
    referee.page.get_by_role("region", name="Porter").get_by_label("Follows").select_option("")
    table.settle()
    table.world.delete(table.combat)
    table.combat = table.world.add_combat(table.tokens.values())
    table.settle()
    assert "leader" not in table.view["combatants"][table.id("Porter")]


def test_sheet_fields_are_proposed_previewed_and_used(new_table):
    table = new_table("talislanta", system="worldbuilding")
    attributes = {"SPD": {"value": "+2"}, "a7": {"value": 6, "label": "Attack Rating"}, "hide": {"value": 3}}
    actor = {"system": {"attributes": attributes, "health": {"value": 20}}}
    table.add("Duelist", actor, player="First")
    referee = table.gather()
    window = referee.open_menu("roundcaller.fields")
    assert window.locator("[name=speed]").input_value() == "system.attributes.SPD.value"
    assert window.locator(".rc-mapping:has([name=speed]) output").inner_text() == "+2 proposed"
    window.locator("[name=protection]").select_option("system.attributes.hide.value")
    table.press(window, "Save")
    facts = table.view["combatants"][table.id("Duelist")]["facts"]
    assert (facts["speed"], facts["attack_rating"], facts["protection"]) == (2, 6, 3)
    assert table.world.setting("roundcaller.sheetMap")["hit_points"] == "system.health.value"


@pytest.mark.own_service
def test_a_dropped_in_pack_shows_up_and_a_broken_one_leaves_the_fight_alone(table):
    referee = table.gather()
    pack = table.service.data / "packs" / "house.toml"
    pack.write_text(PACK)
    until(lambda: "heavy-boots" in referee.evaluate(internals.VARIANT_NAMES))
    window = referee.open_menu("roundcaller.variants")
    assert "Everyone is slower." in window.inner_text()
    table.press(window, "Save")
    table.begin()

    pack.write_text(PACK.replace("value", "vlaue"))
    notice = until(referee.notifications)[0]
    assert all(word in notice for word in ("house.toml", "vlaue", "value"))
    table.roll(Thief=1, Mage=6, Orc_1=6)
    assert table.totals(referee)[0] == ("Thief", 2)
    assert "+2 Heavy boots" in table.cards(referee)[-1]

    # A broken pack that the fight never used does not keep edits out of it.
    pack.write_text(PACK)
    (table.service.data / "packs" / "broken.toml").write_text("[oops")
    until(lambda: any("broken.toml" in notice for notice in referee.notifications()))
    table.settle()
    pack.write_text(PACK.replace("Heavy boots", "Lead boots"))
    until(lambda: table.view["chosen"])


@pytest.mark.own_service
def test_open_windows_follow_the_packs_and_a_typo_erases_nothing(table):
    house = (
        PACK + '[presets.house]\nlabel = "Our house"\nvariants = {}\n[facts.luck]\nlabel = "Luck"\ntype = "integer"\n'
    )
    pack = table.service.data / "packs" / "house.toml"
    pack.write_text(house.replace("value", "vlaue"))
    rules = {"preset": "house", "variants": {"heavy-boots": False}}
    table.choose(**rules)
    table.world.set_setting("roundcaller.sheetMap", {"facts": {"luck": "system.luck"}})
    referee = table.gather()
    until(lambda: any("No pack has the preset “house”" in notice for notice in referee.notifications()))
    for menu in ("variants", "fields"):
        table.press(referee.open_menu(f"roundcaller.{menu}"), "Save")
    assert table.world.setting("roundcaller.rules") == rules
    assert table.world.setting("roundcaller.sheetMap")["facts"]["luck"] == "system.luck"

    window = referee.open_menu("roundcaller.variants")
    window.locator("[name=own-dice]").check()
    pack.write_text(house)
    window.get_by_role("radio", name="Our house", checked=True).focus()
    for key in ("ArrowUp", "ArrowDown"):
        referee.page.keyboard.press(key)
    table.press(window, "Save")
    assert table.world.setting("roundcaller.rules") == {**rules, "variants": {"heavy-boots": False, "own-dice": True}}
