from roundcaller.hooks import Rule
from roundcaller.model.errors import Reason
from roundcaller.rules import RULES
from tests.support.fight import Fight, orc


def is_frozen(fight, who):
    return Reason("{who} is frozen.") if fight.round.number == 1 and who.name == "Troll" else None


class FrozenAtFirst(Rule):
    refusals = {"attack": [is_frozen]}


def test_a_check_may_read_anything(monkeypatch):
    monkeypatch.setattr("roundcaller.engine.RULES", (*RULES, FrozenAtFirst()))
    fight = Fight("pahvelorn", [orc("ogre"), orc("troll")]).rolled()
    assert fight.offered("attack") == ["ogre"]
    assert fight.error("attack", combatant="troll", target="ogre")["message"] == "Troll is frozen."
    assert fight.do("next_round").rolled().offered("attack") == ["ogre", "troll"]
