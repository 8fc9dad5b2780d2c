"""Five players, three retainers and monsters in two groups. Everything but attacks is counted, by the browser."""

import pytest

from tests.browser.table import panel, sheet

COUNT = "() => { globalThis.clicks = 0; addEventListener('click', () => clicks++, true); }"
PLAYERS = ("Fighter", "Ranger", "Thief", "Cleric", "Mage")


def seat_everyone(table, monsters):
    for name in PLAYERS:
        table.add(name, sheet(class_="magic-user" if name == "Mage" else name), player=name)
    for name in PLAYERS[2:]:
        table.add(f"{name}'s porter", sheet(class_="fighter"), player=name)
    table.add("Orc", sheet(), copies=monsters // 2)
    table.add("Wolf", sheet(), copies=monsters // 2)
    referee, *players = table.gather(*PLAYERS)
    wolves = [name for name in table.tokens if name.startswith("Wolf")]
    table.send("roster", set=[{"id": table.id(name), "group": "Wolves"} for name in wolves])
    table.footer(referee, "startCombat")
    for seat in table.world.seats:
        seat.evaluate(COUNT)
    return referee, dict(zip(PLAYERS, players, strict=True))


def finish_round(table, seats):
    while (view := table.view)["round"] == 1:
        name = view["combatants"][view["active"][0]]["name"].removesuffix("'s porter")
        table.press(panel(seats.get(name, table.referee)), "Done")
    return {name: seat.evaluate("clicks") for name, seat in (seats | {"referee": table.referee}).items()}


@pytest.mark.parametrize("monsters", [12, 36])
def test_a_round_of_pahvelorn(new_table, monsters):
    table = new_table()
    _, seats = seat_everyone(table, monsters)
    for caster in ("Cleric", "Mage"):
        table.press(panel(seats[caster]).get_by_role("group", name=caster, exact=True), "Attack")
    assert finish_round(table, seats) == {"Fighter": 1, "Ranger": 1, "Thief": 1, "Cleric": 2, "Mage": 2, "referee": 2}


def test_a_round_of_talislanta(new_table):
    table = new_table("talislanta")
    referee, seats = seat_everyone(table, 12)
    for name, seat in seats.items():
        table.press(panel(seat).get_by_role("group", name=name, exact=True), "Attack")
    for group in ("Orc 1", "Wolf 1"):
        table.press(panel(referee).get_by_role("group", name=group, exact=True), "Attack")
    assert finish_round(table, seats) == dict.fromkeys(PLAYERS, 2) | {"referee": 4}
