"""The Action Table, and what Chapman adds to an attack: called shots, disarm, off-hand and subdual."""

import pytest

from tests.support.fight import Fight, applied, foe, pc

LOCATIONS = {"torso": -1, "chest": -2, "abdomen": -3, "leg": -4, "arm": -5, "head": -6}
LOCATIONS |= {"hand": -7, "foot": -7, "throat": -8, "eye": -9, "rope": -9, "visor": -10}
BASE = {"attack-rating": 8, "defense-rating": -5}


def worked(**variants):
    """Rating 8 against defense 5, damage rating 8, bonus 1, protection 2."""
    hero = pc("hero", attack_rating=8, damage_rating=8, damage_bonus=1)
    return Fight("talislanta", [hero, foe("beast", defense_rating=5, protection=2)], **variants)


def blow(fight, face, **args):
    fight.attack("hero", "beast", face, **args)
    return fight.roll("attack")["outcome"], sum(effect["amount"] for effect in fight.effects("damage"))


def test_the_rows_and_natural_faces_mean_nothing():
    fight = worked()
    rows = {-9: "mishap", 0: "mishap", 1: "failure", 5: "failure", 6: "partial", 10: "partial"}
    rows |= {11: "full", 19: "full", 20: "critical", 40: "critical"}
    for face in (1, 20):
        for total, outcome in rows.items():
            fight.do("check", combatant="hero", test="action", score=total - face, dice={"check": face})
            assert fight.roll("check")["outcome"] == outcome


def test_the_worked_figures():
    fight = worked()
    expected = [("failure", 0)] * 2 + [("partial", 3)] * 5 + [("full", 7)] * 9 + [("critical", 7)] * 4
    assert [blow(fight, face) for face in range(1, 21)] == expected
    assert "critical wound" in fight.text


def test_the_worked_figures_at_the_head():
    fight = worked()
    expected = [("mishap", 0)] * 3 + [("failure", 0)] * 10 + [("full", 7)] * 7
    assert [blow(fight, face, location="head") for face in range(1, 21)] == expected


def test_the_worked_figures_with_the_flat():
    fight = worked()
    assert (blow(fight, 12, subdual="blade"), fight.roll("attack")["total"]) == (("full", 3), 12)
    assert fight.effects("damage")[0]["subdual"] is True


def test_the_flat_rounds_up_before_the_bonus():
    assert blow(worked().set("hero", facts={"damage_rating": 7}), 12, subdual="blade") == ("full", 3)


def test_a_blunt_weapon_subdues_for_nothing():
    fight = worked()
    assert (blow(fight, 12, subdual="blunt"), applied(fight.roll("attack"))) == (("full", 7), BASE)
    assert fight.effects("damage")[0]["subdual"] is True


def test_protection_can_stop_it_all():
    fight = worked().set("beast", facts={"protection": 20}).attack("hero", "beast", 12)
    assert (fight.roll("damage")["total"], fight.effects("damage")) == (0, [])


@pytest.mark.parametrize(("location", "penalty"), LOCATIONS.items())
def test_every_called_shot_needs_a_full_success(location, penalty):
    fight = worked()
    assert blow(fight, 8 - penalty, location=location) == ("full", 7)
    assert blow(fight, 7 - penalty, location=location) == ("failure", 0)
    assert applied(fight.roll("attack")) == BASE | {"called-shots": penalty}
    assert "partial" in fight.text


@pytest.mark.parametrize(("face", "effects"), [(12, []), (13, ["disarmed"])])
def test_a_disarm_is_a_called_shot_that_deals_no_damage(face, effects):
    fight = worked().attack("hero", "beast", face, disarm=True)
    assert applied(fight.roll("attack")) == BASE | {"disarm": -5}
    assert [effect["kind"] for effect in fight.last["referee"]["effects"]] == effects
    assert fight.refused("attack", combatant="hero", target="beast", disarm=True, location="hand") == "disarm"


def test_the_off_hand():
    fight = worked()
    assert applied(fight.attack("hero", "beast", off_hand=True).roll("attack")) == BASE | {"off-hand": -5}
    assert applied(fight.do("check", combatant="hero", test="action", off_hand=True).roll("check")) == {"off-hand": -5}
    assert worked(off_hand=False).refused("check", combatant="hero", test="action", off_hand=True) == "off-hand"


@pytest.mark.parametrize(
    ("variant", "args"),
    [
        ("called-shots", {"location": "head"}),
        ("disarm", {"disarm": True}),
        ("off-hand", {"off_hand": True}),
        ("subdual", {"subdual": "blunt"}),
    ],
)
def test_with_a_rule_off_its_argument_is_refused(variant, args):
    assert worked(**{variant: False}).refused("attack", combatant="hero", target="beast", **args) == variant


@pytest.mark.parametrize(("on", "totals"), [(True, [13, 8, 3]), (False, [13, 13, 13])])
def test_each_further_attack_in_a_round(on, totals):
    fight = worked(multiple_actions=on).rolled()
    assert [fight.attack("hero", "beast", 10).roll("attack")["total"] for _ in range(3)] == totals
    assert fight.do("next_round").do("roll").attack("hero", "beast", 10).roll("attack")["total"] == 13
