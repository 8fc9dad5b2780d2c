"""What `roundcaller log` prints of a round."""

import pytest

from roundcaller.cli.log import Format, print_fight
from tests.support.fight import Fight
from tests.turns.table import ANN, BOB, MAGE, ORC, marker, rest_of_round, with_dice

EXPECTED = {
    "bx": ["Movement: the turn of Ann, Bob ends.", "Spells: the turn of Mage ends.", "Mage gives up the declared"],
    "swords-wizardry": ["Move or shoot: the turn of Orc ends.", "Melee and spells: the turn of Orc ends."],
    "osric": ["| 11 | Mage | \\[2\\] +9 (Casting time) = 11 |"],
    "holmes": ["| 10 | Ann | +10 (Dexterity) = 10, roll-off"],
    "knave": ["| 2 | Orc | \\[5\\] -3 (The die read from its other end) = 2 |"],
    "lotfp": ["| 5 | Ann, Bob, Mage | \\[5\\] = 5 |"],
    "shadowdark": ["| 5 | Ann | \\[5\\] = 5 |", "| 3 | Flood | +3 (Fixed count) = 3 |"],
    "cairn": ["Mage fails “Dexterity”, and loses the turn.", "| 1 | Mage | +1 (The party goes first) = 1, and no turn"],
    "greyhawk": ["| 10 | Mage | +10 (Spell (1d10)) = 10 |"],
    "popcorn": ["The turn of Mage ends."],
    "troika": ["Tokens in the bag: 9.", "| 0 | Orc | no die |", "The token that ends round 1 is drawn."],
}


@pytest.mark.parametrize("preset", EXPECTED)
def test_the_record_says_what_decided_the_order(preset, capsys):
    fight = Fight(preset, [ANN, BOB, MAGE, ORC, marker("flood", 3)]).do("start")
    with_dice(fight, 5, 2, 20)
    rest_of_round(fight.declare("mage", "cast", facts={"casting_time": 9}).rolled())
    print_fight(fight.table.store, fight.table.name, fight.id, Format.markdown)
    printed = capsys.readouterr().out.replace("| \\+", "| +")
    assert [text for text in EXPECTED[preset] if text not in printed] == [], printed
