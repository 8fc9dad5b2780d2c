"""No click waits for the sheets, and hit points stay right however the writes and the clicks cross."""

from tests.browser import internals
from tests.browser.evening import FIRST, bearing, character, hit_points, monster, natural
from tests.browser.table import panel, press, until

ORCS = [f"Orc {number}" for number in range(1, 41)]
HANG = """(name) => {
    const { actor } = canvas.scene.tokens.find((token) => token.name === name);
    const update = actor.update.bind(actor);
    actor.update = (...args) => new Promise((resolve) => {
        delete actor.update;
        globalThis.release = () => resolve(update(...args));
    });
}"""
BURN_AT_START = """() => {
    game.combat._onStartTurn = ({ actor }) => actor.update({ "system.hp.value": actor.system.hp.value - 2 });
}"""
REFUSE = "(name) => void Hooks.on('preUpdateActor', (actor) => actor.token?.name !== name)"


def horde(new_table, orcs, damage):
    table = new_table("bx-side", system="ose")
    table.world.set_setting("roundcaller.damage", damage)
    table.add("Fighter", character("Fighter", 3, 4, 20), player=FIRST)
    table.add("Orc", monster(9, 20, 12, natural("Spear", "1d6")), copies=orcs)
    referee, player = table.gather(FIRST)
    table.begin()
    table.roll(Fighter=6, Orc_1=1)
    return table, referee, player


def blast(table, seat, names, **outcome):
    assert table.request(seat, "affect", targets=[table.id(name) for name in names], **outcome)["type"] == "result"


def test_a_done_behind_a_blast_on_40_is_answered_and_each_sheet_is_written_once(new_table):
    table, referee, player = horde(new_table, 40, "confirm")
    for damage in ("3", "4"):
        blast(table, referee, ORCS, damage=damage)
    table.world.writes.clear()
    table.world.delay(300)
    press(panel(referee), "Apply all")
    assert table.request(player, "done", combatants=[table.id("Fighter")])["type"] == "result"
    table.world.delay(0)
    table.settle()
    assert hit_points(table, *ORCS) == [13] * 40 and table.view["effects"] == []
    assert [write.type for write in table.world.writes].count("Actor") == 40
    assert player.notifications() == [] and player.active().startswith("Orc")


def test_an_undo_that_crosses_the_writes_leaves_the_sheets_as_they_were(new_table):
    table, referee, _ = horde(new_table, 3, "auto")
    table.world.delay(200)
    blast(table, referee, ORCS[:3], damage="5", condition="paralyzed")
    table.request(referee, "undo")
    blast(table, referee, ORCS[:1], damage="2")
    table.settle()
    assert (hit_points(table, *ORCS[:3]), bearing(table, "paralysis")) == ([18, 20, 20], [])
    assert table.view["effects"] == [] and not table.view["combatants"][table.id("Orc 2")].get("conditions")


def test_one_write_that_hangs_or_fails_holds_up_no_click_and_no_other_sheet(new_table):
    table, referee, player = horde(new_table, 3, "auto")
    referee.evaluate(HANG, "Orc 1")
    referee.evaluate(REFUSE, "Orc 2")
    blast(table, referee, ORCS[:3], damage="5")
    assert table.request(player, "done", combatants=[table.id("Fighter")])["type"] == "result"
    until(lambda: player.active().startswith("Orc") and hit_points(table, *ORCS[:3]) == [20, 20, 15])
    blast(table, referee, ORCS[2:3], damage="1")
    until(lambda: hit_points(table, "Orc 3") == [14], seconds=5)
    referee.evaluate("release()")
    table.settle()
    assert hit_points(table, *ORCS[:3]) == [15, 20, 14] and table.view["effects"] == []
    (notice,) = referee.notifications()
    assert "5 damage to Orc 2" in notice


def test_damage_at_the_start_of_a_turn_does_not_cross_a_wound(new_table):
    table, referee, player = horde(new_table, 2, "auto")
    referee.evaluate(HANG, "Orc 1")
    referee.evaluate(BURN_AT_START)
    blast(table, referee, ORCS[:1], damage="5")
    table.request(player, "done", combatants=[table.id("Fighter")])
    until(lambda: referee.active().startswith("Orc"))
    referee.evaluate("release()")
    table.settle()
    assert hit_points(table, *ORCS[:2]) == [13, 18]


def test_a_wound_that_lands_during_an_outage_is_not_listed_as_waiting(new_table):
    table, referee, _ = horde(new_table, 2, "confirm")
    referee.evaluate(HANG, "Orc 1")
    blast(table, referee, ORCS[:1], damage="5")
    press(panel(referee), "Apply")
    blast(table, referee, ORCS[1:2], damage="3")
    referee.evaluate(internals.LOSE_LINK)
    listed = referee.tracker.locator(".rc-tray .rc-effects")
    until(lambda: "5 damage to Orc 1" in listed.inner_text())
    referee.evaluate("release()")
    until(lambda: "Orc 1" not in listed.inner_text())
    assert "3 damage to Orc 2" in listed.inner_text()
    table.reload(referee)
    assert hit_points(table, *ORCS[:2]) == [15, 20] and len(table.view["effects"]) == 1


def test_a_write_that_hangs_across_a_change_of_writer_loses_no_wound(new_table):
    table, referee, _ = horde(new_table, 2, "auto")
    second = table.seat_referee()
    referee.evaluate(HANG, "Orc 1")
    blast(table, referee, ORCS[:1], damage="5")
    until(lambda: referee.evaluate("'release' in globalThis"))
    referee.evaluate(internals.LOSE_LINK)
    until(lambda: hit_points(table, "Orc 1") == [15])
    blast(table, second, ORCS[:1], damage="3")
    until(lambda: hit_points(table, "Orc 1") == [12])
    referee.evaluate("release()")
    table.settle()
    assert (hit_points(table, "Orc 1"), table.view["effects"], second.notifications()) == ([12], [], [])
    table.send("undo")
    assert hit_points(table, "Orc 1") == [15]


def test_the_public_view_is_uploaded_once(new_table):
    table, referee, _ = horde(new_table, 2, "auto")
    table.world.socket_log.clear()
    table.footer(referee, "nextTurn")
    assert ["shared" in one.payload for one in table.world.socket_log].count(True) == 1


def test_a_long_tracker_keeps_its_height_and_its_last_row_can_be_used(new_table):
    table = new_table("bx-individual", system="ose")
    table.add("Orc", monster(9, 20, 12, natural("Spear", "1d6")), copies=70)
    referee = table.gather()
    table.begin()
    table.roll()
    rows = referee.tracker.locator("li.combatant")
    heights = rows.evaluate_all("(rows) => rows.map((row) => row.offsetHeight)")
    assert referee.tracker.evaluate("(tracker) => tracker.matches('.rc-long')") and max(heights) - min(heights) <= 2
    rows.last.get_by_label("Mark Defeated").click()
    table.settle()
    assert referee.tracker.locator("li.defeated").count() == 1
