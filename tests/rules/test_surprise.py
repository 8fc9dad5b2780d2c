"""−5 on all of one's rolls for a round, but for damage."""

from tests.support.fight import Fight, applied, foe, pc


def ambush(**variants):
    return Fight("talislanta", [pc("hero", damage_rating=4, defense_rating=3), foe("beast")], **variants)


def test_marked_before_the_fight_it_holds_for_round_1_alone():
    fight = ambush().do("surprise", combatants=["hero", "beast"])
    assert fight.rolled(hero=10, beast=9).totals == {"hero": 5, "beast": 4}
    assert fight.do("next_round").rolled(hero=10, beast=9).totals == {"hero": 10, "beast": 9}


def test_marked_after_the_dice_it_hurts_every_roll_but_damage_and_leaves_the_total():
    fight = ambush(declare_spells=False).rolled(hero=10).do("surprise", combatants=["hero"])
    assert fight.totals["hero"] == 10
    assert applied(fight.attack("hero", "beast", 20).roll("attack")) == {"surprise": -5}
    assert fight.roll("damage")["total"] == 4
    assert applied(fight.do("cast", combatant="hero").roll("cast")) == {"surprise": -5}
    assert applied(fight.do("check", combatant="hero", test="action").roll("check")) == {"surprise": -5}
    assert applied(fight.do("check", combatant="hero", test="wisdom", score=9).roll("check")) == {"surprise": 5}
    assert applied(fight.attack("beast", "hero").roll("attack")) == {"defense-rating": -3}


def test_it_can_be_cleared_and_needs_its_rule():
    fight = ambush().do("surprise", combatants=["hero"]).do("surprise", combatants=["hero"], clear=True)
    assert fight.rolled(hero=10).totals["hero"] == 10
    assert ambush(surprise=False).refused("surprise", combatants=["hero"]) == "surprise"
