"""A test that some must pass at the roll for initiative, or lose their turn."""

from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import formula
from roundcaller.model.modifiers import holds
from roundcaller.resolve.scores import log_test, roll_test
from roundcaller.resolve.situations import situation_in_steps
from roundcaller.turns.memory import FurtherDice


def fails_turn_test(ctx: CommandContext, dice: FurtherDice, who: Combatant) -> bool:
    fight, rules = ctx.fight, ctx.fight.rules
    wanted = rules.procedure.turn_test
    if wanted is None or not holds(
        wanted.when, rules.variants | fight.facts(who) | dict(situation_in_steps(fight, who))
    ):
        return False
    test = rules.book.tests[wanted.test]
    if test.fact not in fight.facts(who):
        ctx.log_facts("{who} has no score for “{test}” on record, and keeps the turn.", who=who, test=test.label)
        return False
    # The line that reports the test counts its die for the record.
    faces = dice.roll(who, formula(test.dice), f"test {who.id}", counted=False)
    result = roll_test(ctx, wanted.test, who, faces=faces)
    text = "{who} passes “{test}”, and acts." if result.passed else "{who} fails “{test}”, and loses the turn."
    log_test(ctx, text, result, test=test.label)
    return not result.passed
