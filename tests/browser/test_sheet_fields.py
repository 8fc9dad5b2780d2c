"""Sheet Fields on a game system with no map, and a map that is edited in play."""

import pytest

from tests.browser.table import open_more, sheet, until
from tests.sheets import samples as s


def facts(table, name):
    return table.view["combatants"][table.id(name)]["facts"]


def test_fields_are_proposed_on_their_scale_from_every_actor(new_table):
    table = new_table(system="worldbuilding")
    table.add("Hero", sheet(Strength=15, DEX="+1", AC=14), player="First")
    table.add("Orc", {"system": {"stats": {"ac": 13, "thac0": 18}}})
    referee = table.gather()
    window = referee.open_menu("roundcaller.fields")
    window.locator("[name=ac_sum]").fill("20")
    table.press(window, "Save")
    assert [facts(table, "Hero")[name] for name in ("damage_bonus", "dexterity", "ac")] == [1, 13, 6]
    assert [facts(table, "Orc")[name] for name in ("ac", "thac0")] == [7, 18]

    window = referee.open_menu("roundcaller.fields")
    window.locator("[name='scale.ac']").select_option("")
    window.locator("[name=damage_bonus]").select_option("")
    table.press(window, "Save")
    table.world.update(table.actors["Hero"], {"system.attributes.level.value": 3})
    table.settle()
    table.press(referee.open_menu("roundcaller.fields"), "Save")
    assert [facts(table, "Hero").get(name) for name in ("damage_bonus", "ac", "level")] == [None, 14, 3]


def test_a_changed_row_keeps_the_monsters_field_and_hit_points_take_a_second(new_table):
    table = new_table(system="worldbuilding")
    table.world.set_setting("roundcaller.damage", "auto")
    table.add("Hero", sheet(AC=5, Guard=4), player="First")
    table.add("Orc", {"system": {"stats": {"ac": 6, "life": 9}}})
    referee = table.gather()
    window = referee.open_menu("roundcaller.fields")
    window.locator("[name=ac]").select_option("system.attributes.Guard.value")
    window.locator("[name=sample]").select_option(label="Orc")
    window.locator("[name='hit_points.1']").select_option("system.stats.life")
    table.press(window, "Save")
    assert [facts(table, name)["ac"] for name in ("Hero", "Orc")] == [4, 6]
    table.send("affect", targets=[table.id("Orc")], damage="4")
    assert table.world.actor_of(table.tokens["Orc"])["system"]["stats"]["life"] == 5


def test_the_tracker_leads_to_sheet_fields_while_every_rating_is_0(new_table):
    table = new_table("talislanta", system="worldbuilding")
    table.add("Duelist", sheet(CR=4, Speed=30), player="First")
    referee = table.gather()
    table.press(referee.tracker, "Match facts to fields")
    window = referee.page.locator(".rc-fields")
    rows = ("protection", "thac0", "hide_chance", "hug_damage")
    assert [name for name in rows if window.locator(f"[name={name}]").is_visible()] == ["protection"]
    table.press(window, "Save")
    assert (facts(table, "Duelist")["attack_rating"], "speed" in facts(table, "Duelist")) == (4, False)
    assert "Match facts to fields" not in referee.tracker.inner_text()

    table.begin()
    table.roll()
    table.press(open_more(referee), "Check")
    form = referee.page.locator(".rc-form")
    listed = "all => all.filter((one) => getComputedStyle(one).display !== 'none').map((one) => one.value)"
    assert form.locator("option").evaluate_all(listed) == ["action"]
    form.get_by_label("other games").check()
    assert "save_death" in form.locator("option").evaluate_all(listed)


@pytest.mark.own_service
def test_an_edited_map_reaches_the_fight_whatever_its_capitals(new_table):
    table = new_table(system="my-game")
    table.add("Hero", s.actor("hero", [s.item("spell", "Sleep")], agility=9), player="First")
    table.gather()
    path = table.service.data / "systems" / "My-Game.toml"
    path.parent.mkdir(exist_ok=True)
    for plus in (0, 4):
        path.write_text(
            f'label = "Mine"\nspells.item = "Spell"\nfacts.dexterity = {{ path = "system.agility", plus = {plus} }}'
        )
        until(lambda plus=plus: facts(table, "Hero").get("dexterity") == 9 + plus)
    assert facts(table, "Hero")["caster"] is True
