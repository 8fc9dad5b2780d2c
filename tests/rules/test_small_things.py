"""What cards, forms and messages say."""

from tests.support.fight import Fight, applied, foe, orc, pc


def test_an_intercept_names_who_was_protected():
    fight = Fight("pahvelorn", [pc("mage", "magic-user"), pc("ann", "fighter"), orc()])
    fight.attack("orc", "mage", 2, interceptor="ann", dice={"intercept": 20})
    assert "takes the attack on mage" in fight.seen


def test_attacking_a_hiding_thief_gives_a_warning():
    fight = Fight("pahvelorn", [pc("thief", "thief", hiding=True), orc()])
    odds = fight.do("attack_odds", combatant="orc", target="thief").last["referee"]["odds"]
    assert odds["warnings"] == ["Thief is hiding in shadows."]
    assert "was hiding" in fight.attack("orc", "thief").text


def test_a_wound_says_who_dealt_it_and_when():
    fight = Fight("pahvelorn", [pc("ann", "fighter"), orc()]).rolled().attack("ann", "orc", 20, dice={"damage": 5})
    assert fight.effects("damage")[0]["text"] == "5 damage to Orc (Ann, round 1)"


def test_an_error_can_be_shown_without_internal_names():
    fight = Fight("pahvelorn", [pc("ann", "fighter"), orc(), foe("blob")])
    error = fight.error("attack", combatant="ann", target="orc", dice={"attack": 25})
    assert (error["field"], error["problem"]) == ("dice.attack", "A d20 cannot show 25.")
    error = fight.error("attack", by="ann", combatant="ann", target="blob")
    assert error["needs_referee"] and "(ac)" not in error["message"]


def test_the_casting_odds_show_the_spell_penalty():
    fight = Fight("talislanta", [pc("mage", casting_rating=4, spell_penalty=-2)])
    odds = fight.do("cast_odds", by="mage", combatant="mage", level=3).last["players"]["mage"]["odds"]
    assert applied(odds) == {"casting-rating": 4, "spell-level": -3, "spell-penalty": -2}
    chances = {row["outcome"]: row["chance"] for row in odds["outcomes"]}
    assert chances == {"mishap": 0.05, "failure": 0.25, "partial": 0.25, "full": 0.45}


def test_a_rope_is_shot_at_with_no_combatant():
    fight = Fight("talislanta", [pc("ann", attack_rating=4)]).rolled()
    for face, outcome, modifiers in ((16, "full", {}), (20, "failure", {"multiple-actions": -5})):
        roll = fight.do("attack_object", combatant="ann", location="rope", dice={"attack": face}).roll("attack")
        assert (roll["outcome"], applied(roll)) == (outcome, {"attack-rating": 4, "called-shots": -9, **modifiers})


def test_a_rope_is_cut_with_the_off_hand():
    cut = {"combatant": "ann", "location": "rope", "off_hand": True}
    fight = Fight("talislanta", [pc("ann")]).rolled()
    assert applied(fight.do("attack_object", **cut).roll("attack")) == {"called-shots": -9, "off-hand": -5}
    assert Fight("talislanta", [pc("ann")], off_hand=False).rolled().refused("attack_object", **cut) == "off-hand"


def test_a_hidden_caster_declares_after_the_dice_and_takes_the_spells_speed():
    fight = Fight("talislanta", [pc("ann"), orc("witch", hidden=True, caster=True)], roll_when="declared").do("start")
    fight.declare("ann", "attack", dice={"ann": 20, "witch": 15})
    assert fight.when == ("act", 1) and fight.offered("declare") == ["witch"]
    assert fight.answer("Witch casts", mode="summon").totals == {"ann": 20, "witch": 5}
    assert fight.do("cast", combatant="witch").effects("spell-cast")
    assert fight.refused("declare", combatants=["ann"], action="cast") is None
