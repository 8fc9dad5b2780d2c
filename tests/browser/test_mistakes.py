"""Slips of the hand, and what undoes them."""

import pytest

from tests.browser.table import panel


@pytest.fixture
def rolled(table):
    """Thief 1, Mage 4, orcs 6."""
    table.gather()
    table.begin()
    table.roll(Thief=2, Mage=1, Orc_1=6)
    return table


@pytest.mark.parametrize("selector", ["[data-action=nextTurn]", ".rc-panel [data-command=next]"])
def test_a_double_click_advances_once(rolled, selector):
    rolled.referee.tracker.locator(selector).dblclick(delay=40)
    rolled.settle()
    assert rolled.referee.active() == "Mage"


def test_undo_says_what_it_will_undo_and_gives_back_hit_points(rolled):
    referee = rolled.referee
    rolled.send("attack", combatant=rolled.id("Thief"), target=rolled.id("Orc 1"), dice={"attack": [20], "damage": [5]})
    assert rolled.hit_points("Orc 1") == 8
    rolled.press(panel(referee), "Apply")
    assert rolled.hit_points("Orc 1") == 3
    assert "Thief attacks Orc 1" in panel(referee).get_by_role("button", name="Undo").get_attribute("title")
    rolled.press(panel(referee), "Undo")
    assert rolled.hit_points("Orc 1") == 8


def test_undo_lifts_nobody_past_their_maximum_unless_they_were_past_it(rolled):
    def type_on_the_sheet(hit_points):
        script = """async ([id, value]) => {
            await game.combat.combatants.get(id).actor.update({ "system.health.value": value });
        }"""
        rolled.referee.evaluate(script, [rolled.id("Orc 1"), hit_points])
        rolled.settle()

    for before, typed, after in (8, 8, 8), (8, 6, 8), (8, 1, 6), (11, 6, 11):
        type_on_the_sheet(before)
        rolled.send(
            "attack", combatant=rolled.id("Thief"), target=rolled.id("Orc 1"), dice={"attack": [20], "damage": [5]}
        )
        rolled.press(panel(rolled.referee), "Apply")
        type_on_the_sheet(typed)
        rolled.press(panel(rolled.referee), "Undo")
        assert rolled.hit_points("Orc 1") == after, (before, typed)


def test_undo_gives_back_nothing_for_damage_that_was_skipped(rolled):
    rolled.send("attack", combatant=rolled.id("Thief"), target=rolled.id("Orc 1"), dice={"attack": [20], "damage": [5]})
    rolled.press(panel(rolled.referee), "Skip")
    rolled.press(panel(rolled.referee), "Undo")
    assert (rolled.hit_points("Orc 1"), rolled.view["effects"]) == (8, [])


def test_a_number_typed_by_the_referee_is_a_correction_unless_it_is_blank_or_impossible(rolled):
    for typed in "", "99999":
        rolled.referee.type_initiative("Thief", typed)
        rolled.settle()
        assert rolled.totals(rolled.referee)[0] == ("Thief", 1)
    rolled.referee.type_initiative("Thief", 5)
    rolled.settle()
    assert rolled.totals(rolled.referee)[:2] == [("Mage", 4), ("Thief", 5)]
    assert "corrects Thief's initiative from 1 to 5" in rolled.cards(rolled.referee)[-1]


def test_what_a_player_writes_is_put_back(rolled):
    mage = rolled.seat("Second")
    before = mage.rows()
    forged = {"initiative": -5, "flags": {"roundcaller": {"rank": -1}}}
    script = "async ([id, changes]) => { await game.combat.combatants.get(id).update(changes, { roundcaller: true }); }"
    mage.evaluate(script, [rolled.id("Mage"), forged])
    mage.evaluate("async () => { await game.combat.update({ round: 9, turn: 2 }); }")
    rolled.settle()
    assert (mage.rows(), rolled.world.get(rolled.combat)["round"]) == (before, 1)
    assert ["put back" in notice for notice in mage.notifications()] == [True, True]


def test_a_module_that_undoes_our_writes_is_not_fought_for_ever(rolled):
    rolled.referee.evaluate("""() => {
        Hooks.on("updateCombat", (combat) => combat.turn !== 4 && combat.update({ turn: 4 }));
    }""")
    rolled.world.writes.clear()
    rolled.footer(rolled.referee, "nextTurn")
    assert len(rolled.world.writes) <= 20


def test_damage_that_the_sheet_refuses_is_told_to_the_referee(rolled):
    rolled.referee.evaluate("void Hooks.on('preUpdateActor', () => false)")
    rolled.send("attack", combatant=rolled.id("Thief"), target=rolled.id("Orc 1"), dice={"attack": [20], "damage": [5]})
    rolled.press(panel(rolled.referee), "Apply")
    (notice,) = rolled.referee.notifications()
    assert all(words in notice for words in ("by hand", "Orc 1", "5"))


def test_a_question_about_a_turn_goes_when_the_turn_does(table):
    referee = table.gather()
    table.begin()
    table.send("declare", combatants=[table.id("Mage")], action="cast")
    table.roll(Thief=6, Mage=1, Orc_1=6)
    table.press(panel(referee), "Done")
    assert "Give it up?" in panel(referee).inner_text()
    table.send("next")
    assert "Give it up?" not in panel(referee).inner_text()
    table.send("undo")
    table.press(panel(referee), "Done")
    assert "Give it up?" in panel(referee).inner_text()
    table.send("cast", combatant=table.id("Mage"))
    assert "Give it up?" not in panel(referee).inner_text()


def test_space_after_a_mouse_click_does_not_end_another_turn(rolled):
    rolled.press(panel(rolled.referee), "Done")
    rolled.referee.page.keyboard.press("Space")
    rolled.settle()
    assert rolled.referee.active() == "Mage"
