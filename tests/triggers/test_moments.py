"""When triggers fire, what they can do, and how they are undone."""

import pytest

from tests.sheets.samples import item, ose_monster
from tests.support.fight import Fight, applied, pc
from tests.triggers.duel import ada, an_orc, blow, duel, wounds


def trigger(on, then, more="", name="rule"):
    return f'[triggers.{name}]\nlabel = "House rule"\non = "{on}"\nthen = {{ {then} }}\n{more}\n'


def test_wounds_that_answer_each_other_come_to_an_end(book_with):
    book = book_with(trigger("wounded", 'damage = 1, times = { fact = "amount" }', 'to = "other"'))
    assert wounds(blow(duel(book), "ada", "orc", 3)) == [("orc", 3), ("ada", 3), ("orc", 3)]


def test_a_turn_starts_once_a_round_and_for_the_helpless_too(book_with):
    fight = duel(book_with(trigger("turn-start", "damage = 1")))
    assert wounds(fight) == [("ada", 1)]
    assert wounds(fight.give("paralyzed", "orc")) == []
    assert wounds(fight.do("next")) == [("orc", 1)]
    assert wounds(fight.rolled(ada=6, orc=1)) == [("ada", 1)]


def test_play_moves_on_from_someone_who_falls_as_their_turn_starts(book_with):
    book = book_with(trigger("turn-start", "damage = 10", 'when = { side = "party" }'))
    assert duel(book).active == {"orc"}


def test_undoing_a_roll_takes_back_what_the_first_turn_set_off(book_with):
    fight = duel(book_with(trigger("turn-start", 'condition = "blinded", damage = 1', "uses = 1")), first="hostile")
    assert fight.conditions("orc") == {"blinded": None}
    assert fight.do("undo").conditions("orc") == {} and wounds(fight) == [("orc", -1)]
    assert wounds(fight.do("roll")) == [("orc", 1)]


def test_a_wound_on_the_sheet_fires_down_and_can_be_undone(book_with):
    fight = duel(book_with(trigger("down", 'condition = "blinded"', "when = { overkill = 2 }")), resolution="sheet")
    assert fight.set("ada", hit_points=-2).conditions("ada") == {"blinded": None}
    assert fight.do("undo").conditions("ada") == {} and fight.when == ("act", 1)


def test_a_defeat_is_undone_with_its_cause(book_with):
    fight = blow(duel(book_with(trigger("hit", "defeat = true", 'to = "other"'))), "ada", "orc", 1)
    assert fight.effects("defeated") and fight.refused("attack", combatant="ada", target="orc") is None
    assert len(fight.do("undo").effects("revived")) == 1
    assert fight.do("next").active == {"orc"}


def test_a_hidden_owner_s_trigger_tells_the_players_nothing(book_with):
    book = book_with(
        trigger("round-end", 'text = "It lurks.", condition = "blessed"', 'when = { side = "hostile", ac = 2 }')
    )
    fight = duel(book, ada(), an_orc(), {**an_orc("shade", ac=2), "hidden": True}).do("next_round")
    assert "It lurks." in fight.text
    assert not any(word in fight.seen for word in ("lurks", "house rule", "shade", "blessed"))


def test_a_duration_may_be_dice_or_the_rest_of_the_round(book_with):
    book = book_with(
        trigger("hit", 'condition = "blinded", rounds = "1d4+1"', 'to = "other"')
        + trigger("hit", 'condition = "blessed", rounds = 0', name="other")
    )
    fight = blow(duel(book), "ada", "orc", 1, dice={"check": 3})
    assert fight.conditions("orc") == {"blinded": 4} and "blessed" in fight.conditions("ada")
    assert fight.do("next_round").rolled(ada=6, orc=1).conditions("ada") == {}


@pytest.mark.parametrize(
    ("time", "has", "fires"), [("rounds = 2", 2, False), ("rounds = 2", 1, True), ("turns = 1", 60, False)]
)
def test_a_condition_that_they_have_for_as_long_is_not_asked_about(book_with, time, has, fires):
    book = book_with(trigger("hit", f'condition = "blinded", {time}', 'to = "other"\nask = "Blind it?"'))
    fight = blow(duel(book).give("blinded", "orc", rounds=has), "ada", "orc", 1)
    assert bool(fight.answers("answer")) == fires


def test_a_row_of_a_table_can_stop_a_wound(book_with):
    book = book_with(
        trigger("wounding", 'roll = "luck"')
        + '[tests.luck]\nlabel = "Luck"\nroll = "check"\ndice = "1d6"\ngood = "results"\n'
        + 'results = { "4 or less" = "No luck.", "5+" = { cancel = true } }'
    )
    assert [wounds(blow(duel(book), "ada", "orc", 3, dice={"check": face})) for face in (4, 5)] == [[("orc", 3)], []]


def test_a_percent_counts_for_a_spell_s_tags_and_a_monster_s_traits(book_with):
    book = book_with("""
[spells.scorch]
label = "Scorch"
damage = 6
tags = ["fire"]
text = "It smells of smoke."
[modifiers.dry-bones]
label = "Dry bones"
rolls = ["damage"]
when = { tags = "fire" }
target = { traits = "undead" }
percent = 150
[modifiers.heavy]
label = "Heavy"
rolls = ["damage"]
when = { weapon = "one-handed" }
percent = 300
""")
    fight = Fight("bx-side", [pc("mia", "magic-user")], book=book, steps=False)
    sheets = {
        name: ose_monster(items=[item("ability", ability)])
        for name, ability in (("bones", "Undead"), ("priest", "Turn undead"))
    }
    fight.do("roster", system="ose", set=[{**an_orc(name, 20), "sheet": sheet} for name, sheet in sheets.items()])
    fight.do("start").declare("mia", "cast", spell="Scorch").rolled(mia=6, bones=1)
    assert wounds(fight.do("cast", combatant="mia", targets=["bones", "priest"])) == [("bones", 9), ("priest", 6)]
    assert "It smells of smoke." in fight.text


@pytest.mark.parametrize(("face", "order"), [(10, [{"ada"}, {"orc"}]), (11, [{"orc"}, {"ada"}])])
def test_a_failed_turn_test_may_cost_a_place_and_not_the_turn(book_with, face, order):
    book = book_with("""
[tests.nimble]
label = "Dexterity"
roll = "check"
dice = "1d20"
good = "low"
fact = "dexterity"
[procedures.by-test]
label = "By a test"
first = "high"
dice_for = "each"
turn_test = { test = "nimble", when = { side = "party" }, on_failure = -2 }
[modifiers.before-monsters]
label = "Character"
rolls = ["initiative"]
when = { procedure = "by-test", side = "party" }
value = 1
""")
    fight = Fight("bx-side", [ada(), an_orc()], book=book, procedure="by-test")
    fight.table.source = lambda sides: face
    assert fight.rolled().ranks == order
    assert applied(fight.row("ada")).get("turn-test") == (None if face == 10 else -2)
    assert fight.do("next").active == order[1]


def test_the_referee_is_told_that_skipping_a_wound_leaves_what_it_set_off(book_with):
    fight = blow(duel(book_with(trigger("wounded", 'condition = "blinded"')), acknowledge=True), "ada", "orc", 3)
    wound = [effect["id"] for effect in fight.effects("damage")]
    assert "still stands" in fight.do("acknowledge", effects=wound, skipped=wound).text


def test_a_wound_that_was_never_dealt_sets_nothing_off(book_with):
    fight = blow(duel(book_with(trigger("wounded", 'condition = "blinded"')), acknowledge=True), "ada", "orc", 3)
    wound = [effect["id"] for effect in fight.effects("damage")]
    assert fight.do("acknowledge", effects=wound, skipped=wound, never_dealt=True).conditions("orc") == {}


def test_defeating_the_other_party_is_a_kill(book_with):
    book = book_with(
        trigger("hit", "defeat = true", 'to = "other"') + trigger("kill", 'condition = "blessed"', name="joy")
    )
    assert blow(duel(book), "ada", "orc", 1).conditions("ada") == {"blessed": None}
