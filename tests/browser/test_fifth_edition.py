"""D&D 5e and Pathfinder 2e, which leave only the order to Roundcaller."""

from tests.browser.table import bar, panel
from tests.sheets import fifth as s
from tests.support.fight import applied


def use(table, seat, name):
    seat.evaluate("name => game.actors.getName('Ada').items.getName(name).use()", name)
    table.settle()


def recovered(seat, period):
    return sorted(name for kind, name in seat.evaluate("fifth.recovered") if kind == period)


def test_speed_factor_on_the_sheets_own_numbers(new_table):
    table = new_table("fifth-speed", {"own-dice": True}, system="dnd5e")
    ada = s.actor(bonus=3, items=s.GEAR, exhaustion=1, init={"bonus": "1d4[Gift] - 1 + 2"})
    table.add("Ada", ada, player="First", disposition=1)
    table.add("Orc", s.actor("npc", items=(s.DAGGER, s.SWORD, s.MAUL)), copies=2)
    referee, player = table.gather("First")
    table.footer(referee, "startCombat")
    for name in ("Maul", "Misty Step", "Shield"):
        use(table, player, name)
    assert player.evaluate("fifth.used") == ["Shield"]
    table.send("hold")
    panel(referee).get_by_label("Declare with details").click()
    form = panel(referee).locator("form")
    form.locator("[name=wields]").select_option(label="Maul")
    form.get_by_text("Heavy weapon").wait_for()
    assert "For Orc 1 alone" in form.inner_text()
    form.locator("[name=wields]").select_option(label="Longsword")
    table.press(form, "Declare")
    player.click_row("Ada", "rollInitiative")
    table.settle()
    assert (table.view["throwing"], player.evaluate("fifth.dialogs")) == ([], 0)
    table.roll(Orc_1=7, Orc_2=7)
    # The longsword has no speed factor, where the dagger in hand has +2.
    assert [row["total"] for row in table.view["order"] if row["id"] != table.id("Ada")] == [7, 7]
    (row,) = [row for row in table.view["order"] if row["id"] == table.id("Ada")]
    # The sheet gives 3 - 2 + 1 and a d4, the maul -4 and the spell -2.
    assert row["total"] - row["faces"][0] - applied(row)["sheet-initiative-dice"] == -4
    assert referee.tracker.locator(".combatant-group").count() == 0
    use(table, player, "Maul")
    assert player.evaluate("fifth.used") == ["Shield", "Maul"]

    while table.view["phase"] != "setup":
        table.send("undo")
    table.begin()
    table.roll()
    table.send("next_round")
    table.roll()
    assert recovered(referee, "encounter") == recovered(referee, "initiative") == ["Ada", "Orc 1", "Orc 2"]
    assert player.evaluate("fifth.recovered") == []


def test_pathfinder_has_one_preset_and_keeps_a_secret_name(new_table):
    table = new_table("bx", {"declare-spells": True}, system="pf2e")
    table.add("Ada", {"type": "character", "system": {"perception": {"mod": 5}}}, player="First", disposition=1)
    table.add("Doppelganger", {"type": "npc", "system": {"perception": {"mod": 40}}})
    referee, player = table.gather("First")
    table.footer(referee, "startCombat")
    assert (table.view["preset"], table.view["active"]) == ("pathfinder", [table.id("Doppelganger")])
    shown = bar(player).inner_text() + " ".join(table.cards(player))
    assert "Unknown creature" in shown and "Doppelganger" not in shown
    table.world.update(table.tokens["Doppelganger"], {"displayName": 50})
    table.settle()
    assert "Doppelganger" in bar(player).inner_text()
    window = referee.open_menu("roundcaller.variants")
    assert window.get_by_role("radio").count() == 1
    assert "ends effects by initiative number" in window.inner_text()
