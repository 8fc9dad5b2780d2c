"""A character with 8 hit points, who bleeds below 0 and dies at 10 below, while the referee changes their mind."""

import pytest

from tests.properties.foundry import Actor, Foundry
from tests.sheets.samples import ose_character, ose_monster

UP, BLEEDING, DEAD = "up", "bleeding", "dead"
ROWS = [
    {"id": "ada", "name": "Ada", "character": "ada", "side": "party", "owners": ["ada"]},
    {"id": "orc", "name": "Orc", "character": "orc", "side": "hostile"},
]


def played(moves, fights=1):
    """A number is a wound, and `type 3` sets the sheet by hand. Other moves pick among those that wait."""
    actors = {"ada": Actor(ose_character(), 8, 8), "orc": Actor(ose_monster(), 5, 5)}
    table = Foundry("pahvelorn", actors, [ROWS] * fights, pace="never", at_zero="bleeding")

    def do(command, **args):
        assert table.play((0, command, args), "")

    do("start")
    for move in moves.split(", "):
        waiting = table.waiting(0)
        match move.split():
            case ["skip", *places]:
                ids = [waiting[int(place)]["id"] for place in places]
                do("acknowledge", effects=ids, skipped=ids, never_dealt=True)
            case ["half", place]:
                wound = waiting[int(place)]
                do("amend", effect=wound["id"], was=wound["amount"], amount=wound["amount"] // 2)
            case ["early", place]:
                table.apply(0, [waiting[int(place)]])
            case ["type", left]:
                table.actors["ada"].hit_points = int(left)
                table.send_rosters()
                table.apply_what_is_due()
                table.fights[0].restarted()
            case ["apply"]:
                table.apply_what_is_due("at once")
            case ["round"]:
                do("roll")
                do("next_round")
            case ["undo"]:
                do("undo")
            case [amount]:
                do("affect", targets=["ada"], damage=amount)
    table.apply_what_is_due("at once")
    return table


@pytest.mark.parametrize(
    ("moves", "left", "state"),
    [
        ("10, skip 0", 8, UP),
        ("20, skip 0", 8, UP),
        ("20, skip 0, undo", 8, UP),
        ("10, 9, skip 0 1", 8, UP),
        ("6, 13, skip 0", -5, BLEEDING),
        ("6, 13, early 1, skip 0", -5, BLEEDING),
        ("6, 13, early 1, half 0", -8, BLEEDING),
        ("1, 20, early 1, skip 0", -12, DEAD),
        ("10, 9, skip 0", -1, BLEEDING),
        ("10, 9, half 0", -6, BLEEDING),
        ("20, apply, undo", 8, UP),
        ("17, apply, round, skip 0", -9, BLEEDING),
        ("17, apply, round, skip 0, round", -10, DEAD),
        ("17, apply, type 0, round", -1, BLEEDING),
        ("5, type 3, skip 0", 3, UP),
        ("10, type -2, skip 0", -2, BLEEDING),
        ("20, type -12, skip 0", -12, DEAD),
    ],
)
def test_only_the_wounds_that_stand_say_who_bleeds_or_dies(moves, left, state):
    table = played(moves)
    ada = table.actors["ada"]
    assert (ada.hit_points, ada.defeated) == (left, state == DEAD)
    if state != DEAD:
        assert table.fights[0].conditions("ada").keys() == ({"unconscious", "bleeding-out"} if left <= 0 else set())


def test_the_referee_is_asked_whether_someone_wakes_who_fell_in_another_fight():
    table = played("12", fights=2)
    assert table.play((1, "affect", {"targets": ["ada"], "heal": "5"}), "")
    assert "Ada is unconscious, and has hit points again." in table.fights[1].prompts()
