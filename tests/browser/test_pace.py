"""Players' own dice, and the countdown."""

from tests.browser.table import bar, open_more, panel, sheet, status, until


def test_each_player_presses_for_their_die_and_roll_now_covers_the_absent(new_table):
    table = new_table(variants={"own-dice": True, "declare-spells": False})
    table.add_party()
    referee, thief = table.gather("First")
    table.footer(referee, "startCombat")
    assert "Still to roll: Thief, Mage." in status(referee)
    referee.click_header("rollNPC")
    table.press(panel(thief), "Roll my die")
    assert "Thief rolls" in table.cards(thief)[0]
    assert "Still to roll: Mage." in status(referee)
    table.press(panel(referee), "Roll Now")
    assert table.view["phase"] == "act"


def test_a_hidden_caster_who_has_not_declared_is_not_named_as_still_to_roll(new_table):
    table = new_table(variants={"own-dice": True})
    table.add("Thief", sheet(class_="thief"), player="First")
    table.add("Witch", sheet(class_="magic-user"), hidden=True)
    referee = table.gather()
    table.footer(referee, "startCombat")
    assert table.view["waiting"] == [table.id("Witch")]
    assert "Still to roll: Thief." in status(referee)


def test_when_declarations_time_out_the_players_get_the_time_again_for_their_own_dice(new_table):
    table = new_table(variants={"own-dice": True})
    table.add_party()
    table.world.set_setting("roundcaller.countdown", 2)
    referee = table.gather()
    referee.click_footer("startCombat")
    until(lambda: table.view["throwing"])
    until(lambda: table.view["phase"] == "act")


def test_the_countdown_stops_while_paused_survives_a_reload_and_then_rolls(table):
    table.world.set_setting("roundcaller.countdown", 2)
    referee, mage = table.gather("Second")
    table.world.pause()
    table.footer(referee, "startCombat")
    table.reload(referee)
    referee.page.wait_for_timeout(2100)
    assert (table.view["phase"], bar(mage).get_by_role("timer").inner_text().strip()) == ("declare", "2 s")
    table.world.pause(False)
    until(lambda: table.view["phase"] == "act")
    table.settle()
    assert bar(mage).get_by_role("timer").count() == 0


def test_a_running_countdown_keeps_its_end_through_a_reload_and_loses_time_only_unpaused(table):
    table.world.set_setting("roundcaller.countdown", 300)
    referee = table.gather()
    table.footer(referee, "startCombat")

    def countdown():
        table.settle()
        return table.world.get(table.combat)["flags"]["roundcaller"]["countdown"]

    before = countdown()
    table.reload(referee)
    assert countdown() == before
    table.world.relaunch()
    table.reload(referee)
    assert countdown()["endsAt"] < 400_000
    table.world.pause()
    paused = countdown()
    assert (paused["endsAt"], paused["left"] < 300_000) == (None, True)
    table.press(open_more(referee), "Hold dice")
    assert countdown() is None


def test_there_is_no_countdown_for_the_referee_alone(new_table):
    table = new_table("talislanta")
    table.world.set_setting("roundcaller.countdown", 300)
    table.add_party()
    referee = table.gather()
    table.footer(referee, "startCombat")
    assert bar(referee).get_by_role("timer").count() == 1
    table.send("declare", combatants=[table.id("Thief"), table.id("Mage")], action="attack")
    assert bar(referee).get_by_role("timer").count() == 0
