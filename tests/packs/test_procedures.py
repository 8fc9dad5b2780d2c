"""The parts of a procedure: what a bad one is told, and the parts that no preset uses."""

import pytest

from roundcaller.packs import load_book, shipped_book
from tests.support.fight import Fight, applied, orc, pc

OURS = '[procedures.ours]\nlabel = "Ours"\nfirst = "high"\n'


def step(when):
    return f'steps = [{{ name = "rush", when = {{ {when} }} }}]'


@pytest.mark.parametrize(
    ("part", "told"),
    [
        (step('casting = false, action = "cast"'), "steps.rush: nobody can be in this step, since whoever declares"),
        (step('casting = true, action = "attack"'), "since only those who declare 'cast' are casting"),
        (step('action = "flee"'), "since 'flee' is not among the procedure's 'actions'"),
        (step('role = "enemy", side = "party"'), "since no enemy is in the party"),
        (step("round = 0"), "since the first round is 1"),
        (step('procedure = "knave"'), "since it asks for another procedure"),
        (step("slwo = true"), "Did you mean 'slow'?"),
        (step('action = "dance"'), "'dance'"),
        (step("backstab = true"), "'backstab' is known only to"),
        ('steps = [{ name = "rush" }, { name = "rush" }]', "two steps have the same name"),
        ('order = "named"\nsteps = [{ name = "rush" }]', 'steps: goes only with order = "sorted"'),
        ('order = "drawn"', "the bag has no token that ends the round"),
        ('order = "drawn"\nbag = { character = 2, end = 0 }', "the bag has no token that ends the round"),
        ('order = "drawn"\nbag = { character = 0, follower = 0, enemy = 0, end = 1 }', "no token that gives a turn"),
        ('order = "drawn"\nbag = { enemy = "tokns", end = 1 }', "Did you mean 'tokens'?"),
        ('order = "shuffled"', "order"),
        ('actions = ["dance"]', "'dance'"),
        ('dice = "1d6"\nopposing_die = true', 'goes only with dice_for = "side"'),
        ('dice_for = "all"', "'dice' is missing"),
        ("last_count = 10", 'goes only with first = "low"'),
        ('default_dice = { dexterity = "lots" }', "default_dice.dexterity"),
        ('turn_test = { test = "reaction" }', "passed or failed against a score"),
    ],
)
def test_a_bad_procedure_names_the_cause_and_is_left_out(saved, complaint, part, told):
    said = complaint(OURS + part)
    assert said.startswith("procedures.ours") and told in said, said
    book, problems = load_book([saved(OURS + part)])
    assert (book.id, problems) == (shipped_book().id, [f"house.toml: {said}"])


@pytest.mark.parametrize(
    ("faces", "result"),
    [([1, 1], "attacks"), ([1, 2], "hostile"), ([4, 4], "unsure"), ([5, 6], "indifferent"), ([6, 6], "friendly")],
)
def test_a_reaction_is_read_from_its_table(faces, result):
    fight = Fight("bx", [pc("ann"), orc()]).do("check", combatant="orc", test="reaction", dice={"check": faces})
    assert result in fight.text


def test_a_table_of_results_covers_every_total(complaint):
    test = '[tests.omen]\nlabel = "Omen"\nroll = "check"\ndice = "2d6"\ngood = "results"\n'
    assert "tests.omen.results" in complaint(test + 'results = { 2-6 = "Bad.", 7-12 = "Good." }')
    assert "tests.omen.results" in complaint(test + 'results = { "5 or less" = "Bad.", "7+" = "Good." }')


def test_a_modifier_can_ask_about_the_round_the_side_and_the_target(book_with):
    pack = """
    [modifiers.onset]
    label = "Onset"
    rolls = ["attack"]
    when = { round = 1, side = "party" }
    target = { slow = true }
    value = 2
    """
    fight = Fight("knave", [pc("ann", "fighter", slow=True), orc(slow=True), orc("wolf")], book=book_with(pack))

    def bonus(attacker, target):
        return applied(fight.attack(attacker, target).roll("attack"))

    fight.rolled()
    assert [bonus("ann", "orc"), bonus("ann", "wolf"), bonus("orc", "ann")] == [{"onset": 2}, {}, {}]
    fight.do("next_round").rolled()
    assert bonus("ann", "orc") == {}
