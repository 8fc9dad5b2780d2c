"""The self-check passes on a sound stand-in, catches each break, and leaves every world as it found it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.browser.internals import SCRIPTS
from tests.browser.table import press, until
from tests.browser.test_page import violations
from tests.sheets import samples

BREAKS = Path(__file__).with_name("self_check_breaks.js").read_text()
ON_THE_PLAYER = ("declaration", "playerOrder")
# It runs one check, after the two that make the fight. Where no other tab must answer, it waits for less.
RUN_ONE = f"""async ([id, patience, seconds]) => {{
    const {{ state }} = await import("{SCRIPTS}/main.js");
    const {{ CHECKS }} = await import("{SCRIPTS}/foundry/self-check/checks.js");
    const {{ runSelfCheck }} = await import("{SCRIPTS}/foundry/self-check/run.js");
    const checks = CHECKS.filter((one) => ["service", "scratch", id].includes(one.id))
        .map((one) => (one.id === id && seconds ? {{ ...one, seconds }} : one));
    const outcomes = [];
    await runSelfCheck(state, new AbortController().signal, (one) => outcomes.push(one), {{ checks, patience }});
    return outcomes;
}}"""
FETCHED = "performance.getEntriesByType('resource').filter(({ name }) => /(foundry|setup).self-check/.test(name))"
STOP_AT_FIRST_CARD = "action => void Hooks.once('createChatMessage', () => eval(action))"


def everything(table):
    """All that the self-check must leave as it was."""
    table.settle()
    world, types = table.world, ("User", "Setting", "Actor", "Scene", "Combat", "ChatMessage")
    tab = "[localStorage['roundcaller.lastEnded'], canvas.scene?.id, game.combat?.id, [...state.fights.keys()]]"
    tab += ".concat(ui.sidebar.tabGroups.primary, ui.combat.popout?.id)"
    with closing(sqlite3.connect(f"file:{next(table.service.data.glob('*.db'))}?mode=ro", uri=True)) as db:
        stored = list(db.iterdump())
    return [world.all(type) for type in types], world.world_time, [table.knows(one, tab) for one in world.seats], stored


def ose_table(new_table, **options):
    table = new_table("bx-side", system="ose", **options)
    table.add("Mage", samples.ose_character("Magic-User"), player="First")
    table.add("Orc", samples.ose_monster(), copies=2)
    return table


def run(window):
    """Presses the button, and returns what each check that did not pass says."""
    window.locator("[data-key=run]").click()
    window.get_by_label("The report").wait_for(timeout=60_000)
    rows = window.locator("[data-check]:not([data-status=passed])")
    return dict(rows.evaluate_all("rows => rows.map((row) => [row.dataset.check, row.innerText])"))


@pytest.mark.own_service
@pytest.mark.parametrize("generation", [pytest.param(13, marks=pytest.mark.unbundled), 14])
def test_a_sound_world_passes_and_is_left_as_it_was(new_table, generation):
    table = ose_table(new_table, generation=generation)
    referee, player = table.gather("First")
    table.begin()
    window = referee.open_menu("roundcaller.selfcheck")
    if generation == 13:
        before = everything(table)
        assert "A fight is in progress" in run(window)["scratch"]
        assert everything(table) == before
        table.world.delete(table.combat)
        table.choose("")  # It also runs before any rules are chosen.
    else:
        table.world.update(table.combat, {"scene": table.world.add_scene("Where a fight was forgotten")})
        second_tab = table.seat_referee()
        assert "Another referee's tab" in run(second_tab.open_menu("roundcaller.selfcheck"))["scratch"]
        referee.page.bring_to_front()

    before, heard = everything(table), player.sounds()
    assert run(window) == {}
    assert everything(table) == before
    assert (player.sounds(), player.notifications(), referee.notifications()) == (heard, [], [])

    report = window.get_by_label("The report").input_value()
    assert f"Foundry: {generation}." in report and "Game system: ose 1.0.0\nActive modules: roundcaller 0." in report
    assert "On to row 3: turnEnd 1, turnStart 2 skipped, turnEnd 2 skipped, turnStart 3." in report
    assert "ROUNDCALLER." not in window.inner_text() + report
    referee.evaluate("addEventListener('copy', () => (window.copied = String(getSelection())))")
    press(window, "Copy the report")
    assert referee.evaluate("copied") == report


@pytest.mark.own_service
@pytest.mark.unbundled
def test_a_bare_world_says_what_was_not_tried_and_survives_a_closed_window_and_a_reload(new_table):
    table = new_table("talislanta", system="homebrew")
    table.world.update(table.world.scene, {"active": False})
    referee = table.seat_referee()
    before = everything(table)
    assert referee.evaluate(FETCHED) == []
    window = referee.open_menu("roundcaller.selfcheck")
    assert referee.evaluate(FETCHED)
    reasons = dict.fromkeys(["declaration", "recipients", "playerOrder"], "No player is connected")
    reasons |= {"damage": "No field is known", "spell": "Spells are not spent", "realSheet": "No player has a"}
    reasons["clicks"] = "not heard on this game system"
    untried = run(window)
    assert untried.keys() == reasons.keys()
    assert all(reason in untried[id] and "Not tried" in untried[id] for id, reason in reasons.items())
    assert everything(table) == before

    for theme in ("dark", "light"):
        referee.set_theme(theme)
        assert violations(referee.page, ".rc-self-check") == []

    for action in ("foundry.applications.instances.get('roundcaller-selfcheck').close()", "location.reload()"):
        referee.evaluate(STOP_AT_FIRST_CARD, action)
        window.locator("[data-key=run]").click()
        window.wait_for(state="detached")
        until(lambda: not table.world.all("Actor"))
        assert everything(table) == before
        window = referee.open_menu("roundcaller.selfcheck")

    table.service.kill()
    until(lambda: table.knows(referee, "state.fault"))
    assert {"not connected to the service" in text for id, text in run(window).items() if id != "cleanUp"} == {True}


@pytest.mark.own_service
@pytest.mark.unbundled
def test_each_break_fails_its_own_check_and_leaves_nothing(new_table, service):
    table = ose_table(new_table)
    referee, player = table.seat_referee(), table.seat("First")
    before = everything(table)
    for seat in (referee, player):
        seat.evaluate(BREAKS)
    names = referee.evaluate("breaks.names")
    checks = referee.evaluate(f"import('{SCRIPTS}/foundry/self-check/checks.js').then((all) => all.CHECKS)")
    assert {name.partition(":")[0] for name in names} == {check["id"] for check in checks} | {"cleanUp"}

    for name in names:
        id, seat = name.partition(":")[0], player if name in ON_THE_PLAYER else referee
        seat.evaluate("name => breaks.make(name)", name)
        patience = 1000 if name in ("recipients", "playerOrder") else 50
        outcomes = referee.evaluate(RUN_ONE, [id, patience, 0.5 if "too late" in name else None])
        seat.evaluate("breaks.mend()")
        (failure,) = [one for one in outcomes if one["status"] == "failed"] or [{"id": outcomes}]
        assert failure["id"] == id, name
        assert not any(word in failure["detail"] for word in ("ROUNDCALLER", "Referee", "127.0.0.1"))
        assert service.token not in str(failure)
        if name == "cleanUp":
            referee.evaluate(RUN_ONE, [id, patience, None])
        if "too late" in name:
            until(
                lambda: (
                    [write.action for write in table.world.writes[-2:] if write.type == "Scene"] == ["create", "delete"]
                )
            )
        if name == "errors":
            table.settle()
            assert "Objection" in table.world.errors.pop()
        assert everything(table) == before, name
