"""With `own-dice`, each player throws their own die once everyone has declared."""

from tests.support.fight import Fight, orc, pc

ROSTER = [pc("mage", "magic-user"), pc("dog", leader="mage"), pc("fighter", "fighter"), orc()]


def declared():
    return Fight("pahvelorn", ROSTER, roll_when="declared", own_dice=True).do("start").declare("mage", "other")


def test_the_dice_wait_for_declarations_and_then_for_each_player():
    fight = Fight("pahvelorn", ROSTER, roll_when="declared", own_dice=True).do("start")
    assert fight.refused("throw", combatant="fighter", by="fighter") == "own-dice"
    assert fight.declare("mage", "other").public["throwing"] == ["mage", "fighter"]
    assert fight.do("throw", combatant="dog", by="mage").public["throwing"] == ["fighter"]
    assert fight.do("throw", combatant="fighter", by="fighter").when == ("act", 1)


def test_a_die_is_thrown_once_and_ends_the_players_declarations():
    fight = declared().do("throw", combatant="mage", by="mage")
    assert fight.refused("throw", combatant="dog", by="mage") == "own-dice"
    assert fight.refused("declare", combatants=["mage"], action="cast", by="mage") is None
    assert fight.do("undo").refused("declare", combatants=["mage"], action="cast", by="mage") is None


def test_the_referee_rolls_for_the_absent_and_a_thrown_die_stands():
    row = declared().do("throw", combatant="mage", dice={"mage": 5}).do("roll").row("dog")
    assert (row["faces"], row["entered"]) == ([5], True)


def test_a_thrown_die_is_no_longer_the_referees_to_enter():
    assert declared().do("throw", combatant="mage", by="mage").view["dice"] == [["fighter"], ["orc"]]


def test_nobody_throws_the_referees_die_or_with_the_rule_off():
    assert declared().refused("throw", combatant="orc") == "own-dice"
    assert Fight("pahvelorn", ROSTER).do("start").refused("throw", combatant="fighter") == "own-dice"
