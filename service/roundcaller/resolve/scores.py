"""Rolls a pack's test, such as a save or a morale check, against a combatant's score."""

from collections.abc import Sequence
from typing import NamedTuple

from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import formula
from roundcaller.model.modifiers import for_low_roll, modifier
from roundcaller.model.outcomes import Roll
from roundcaller.model.values import Facts
from roundcaller.resolve.rolls import make_roll, modifiers_for


class TestResult(NamedTuple):
    who: Combatant
    roll: Roll
    score: int
    low_is_good: bool

    @property
    def passed(self) -> bool:
        return self.roll.outcome == "success"


def roll_test(
    ctx: CommandContext,
    test: str,
    who: Combatant,
    situation: Facts | None = None,
    score: int | None = None,
    kind: str | None = None,
    faces: Sequence[int] | None = None,
) -> TestResult:
    """`score` stands in for the combatant's own, and `kind` for the kind of roll that the pack gives the test.

    `faces` are those of a roll that has been made already.
    """
    spec = ctx.fight.rules.book.tests[test]
    kind = kind or spec.roll
    if score is None:
        score = ctx.fight.number(who, spec.fact or "")
    dice, low = formula(spec.dice), spec.good == "low"
    modifiers = modifiers_for(ctx.fight, kind, who, {**(situation or {}), "test": test})
    modifiers = modifier("dice", str(dice), dice.bonus) + (for_low_roll(modifiers) if low else modifiers)
    roll = make_roll(ctx, kind, who, dice, modifiers, faces)
    passed = roll.total <= score if low else roll.total >= score
    return TestResult(who, replace(roll, outcome="success" if passed else "failure"), score, low)


def log_test(ctx: CommandContext, text: str, result: TestResult, **values: object) -> None:
    """Reports a test, followed by the number that was needed. Players hear that only of their own characters."""
    needed = "Needed {score} or less." if result.low_is_good else "Needed {score} or more."
    public = "" if result.who.owners else text
    ctx.log(
        f"{text} {needed}", public=public, roll=result.roll, quiet=False, who=result.who, score=result.score, **values
    )
