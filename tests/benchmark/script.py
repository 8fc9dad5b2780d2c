"""The fights that are timed: five players, and the rest monsters in groups of six."""

from tests.service.wire import frame
from tests.support.fight import foe, pc

_ARMS = {"ac": 6, "thac0": 18, "morale": 8, "attack_rating": 6, "defense_rating": 4, "damage_rating": 8}
PLAYERS = [
    pc("ada", "fighter", armor="heavy", **_ARMS),
    pc("bo", "magic-user", casting_rating=8, **_ARMS),
    pc("cy", "thief", dexterity=15, armor="light", **_ARMS),
    pc("di", "cleric", armor="medium", **_ARMS),
    pc("ed", "fighter", dexterity=13, armor="medium", **_ARMS),
]


def opening(encounter, preset, combatants):
    monsters = [foe(f"orc-{number}", f"Orcs {number // 6}", **_ARMS) for number in range(combatants - len(PLAYERS))]
    return [
        # The dice wait for `roll`, so that they are timed apart from the last declaration.
        frame("open", encounter, preset=preset, variants={"roll-when": "referee"}),
        frame("roster", encounter, set=PLAYERS + monsters),
        frame("start", encounter),
    ]


def one_round(encounter):
    """Ten commands that are legal whatever the dice say, so that no answer has to be read while the clock runs."""
    spell = {"action": "cast", "spell": "Sleep", "mode": "influence"}
    for who in (player["id"] for player in PLAYERS):
        yield frame("declare", encounter, by=who, combatants=[who], **(spell if who == "bo" else {"action": "attack"}))
    for command in ("roll", "next", "next", "next", "next_round"):
        yield frame(command, encounter)


def rounds(encounter, count):
    return [sent for _ in range(count) for sent in one_round(encounter)]
