"""Who is asked, when the dice fall, and how a declaration binds."""

import pytest

from tests.support.fight import Fight, applied, orc, pc

ROSTER = [pc("fighter", "fighter"), pc("mage", "magic-user"), orc(), orc("shaman", caster=True)]
CHAPMAN = ("weapon-speed", "draw-weapon", "ready-missile", "spell-speed", "disarm-slows")


def begun(preset="pahvelorn", **variants):
    return Fight(preset, ROSTER, **{"roll_when": "declared", "intercept": False, **variants}).do("start")


def test_only_casters_are_asked():
    assert begun().view["waiting"] == ["mage", "shaman"]


@pytest.mark.parametrize("variant", CHAPMAN)
def test_any_of_chapmans_modifiers_asks_everyone(variant):
    assert begun(**{variant: True}).view["waiting"] == ["fighter", "mage", "orc", "shaman"]


def test_with_nobody_to_ask_the_dice_fall_at_once():
    assert begun(declare_spells=False).when == ("act", 1)


def test_who_counts_as_a_caster():
    casters = ["cleric", "magic-user", "druid", "illusionist", "elf", "half-elf", "drow", "gnome", "bard"]
    roster = [pc(cls, cls) for cls in [*casters, "fighter", "thief", "dwarf"]] + [pc("spent", "cleric", caster=False)]
    assert Fight("pahvelorn", roster).do("start").view["waiting"] == casters


def test_the_last_answer_rolls_the_dice_and_locks_them_all():
    fight = begun().declare("fighter", "other", by="fighter").declare("mage", "cast", by="mage")
    assert fight.declare("mage", "other", by="mage").when == ("declare", 1)
    assert fight.declare("shaman", "attack").when == ("act", 1)
    assert fight.view["combatants"]["mage"]["declaration"]["action"] == "other"
    assert fight.refused("declare", combatants=["mage"], action="cast") is None


@pytest.mark.parametrize("variants", [{"roll_when": "referee"}, {}])
def test_the_referee_can_keep_the_dice(variants):
    fight = begun(**variants)
    if not variants:
        fight.do("hold")
    assert fight.do("declare", combatants=["mage", "shaman"], action="other").when == ("declare", 1)
    assert fight.do("roll").when == ("act", 1)


def test_a_hold_lasts_until_the_next_roll():
    fight = begun(declare_spells=False).do("hold").do("next_round")
    assert fight.when == ("declare", 2)
    assert fight.do("roll").do("next_round").when == ("act", 3)


def test_a_new_round_blanks_the_numbers_and_asks_again():
    fight = begun().declare("mage", "cast").do("roll").do("next_round")
    assert (fight.view["order"], fight.view["waiting"]) == ([], ["mage", "shaman"])


def test_a_standing_declaration_answers_until_asked_again():
    fight = begun().do("declare", combatants=["mage", "shaman"], action="attack", standing=True)
    assert fight.do("next_round").when == ("act", 2)
    assert fight.do("ask", combatants=["mage"], by="mage").do("next_round").view["waiting"] == ["mage"]
    assert fight.refused("ask", combatants=["fighter"]) is None


def test_a_spell_never_stands():
    assert begun().refused("declare", combatants=["mage"], action="cast", standing=True) is None


@pytest.mark.parametrize("caster", ["mage", "shaman"])
def test_no_declaration_no_spell(caster):
    assert begun().do("roll").refused("cast", combatant=caster) == "declare-spells"
    assert begun(declare_spells=False).do("cast", combatant=caster).effects("spell-cast")


def test_a_declared_spell_is_cast_once_and_is_all_that_one_does():
    fight = Fight("pahvelorn", [*ROSTER, pc("elf", "thief")]).do("start").declare("elf", "cast", item="s1").do("roll")
    assert fight.refused("attack", combatant="elf", target="orc") == "declare-spells"
    assert fight.refused("hide", combatant="elf", in_melee=False) == "declare-spells"
    assert fight.do("cast", combatant="elf").effects("spell-cast")[0]["item"] == "s1"
    assert fight.refused("cast", combatant="elf") == "declare-spells"


def test_ending_the_turn_gives_the_spell_up_after_a_question():
    fight = begun().declare("mage", "cast").rolled(mage=1, fighter=2, orc=3)
    (done,) = [offer for offer in fight.last["players"]["mage"]["view"]["offers"] if offer["command"] == "next"]
    assert "Mage" in done["confirm"]
    fight.do("next", by="mage")
    assert (fight.marks("mage"), fight.last["referee"]["effects"]) == ([], [])


def test_other_forbids_an_attack_only_where_it_bought_speed():
    assert begun().declare("fighter", "other").do("roll").attack("fighter", "orc").rolls("attack")
    fight = begun("talislanta").declare("fighter", "other").do("roll")
    assert fight.refused("attack", combatant="fighter", target="orc") in CHAPMAN


def test_declaring_a_disarm_needs_its_rule():
    assert begun().refused("declare", combatants=["fighter"], action="disarm") == "disarm"


def test_a_long_spell_stays_declared_until_its_last_round():
    fight = begun("talislanta").declare("mage", "cast", mode="summon", rounds=3)
    for _ in range(2):
        assert fight.do("roll").refused("cast", combatant="mage") == "declare-spells"
        assert "mage" not in fight.do("next_round").view["waiting"]
    assert applied(fight.do("roll").row("mage")) == {"spell-speed": -10}
    assert "mage" in fight.do("cast", combatant="mage").do("next_round").view["waiting"]


def test_details_are_accepted_with_their_rules_off():
    fight = begun().declare("mage", "cast", spell="Sleep", mode="summon", weapon="staff").do("roll")
    assert fight.row("mage")["modifiers"] == []


def test_a_declared_fact_of_null_is_not_given():
    fight = begun("adnd2e").declare("mage", "cast", facts={"casting_time": None})
    assert "casting_time" not in fight.facts("mage")
