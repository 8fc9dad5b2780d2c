"""The command that rolls one of the packs' tests."""

from typing import Annotated

from roundcaller.hooks import Rule, each_hook, notes_on_deed
from roundcaller.model import CommandContext, Record
from roundcaller.model.base import Name, Number, Value
from roundcaller.model.book import Book
from roundcaller.model.causes import Cause
from roundcaller.model.values import Facts
from roundcaller.protocol.commands import UNTIL_ENDED, Command, Form
from roundcaller.resolve.affect import roll_for_a_result
from roundcaller.resolve.attack import BONUS_FIELD, OFF_HAND_FIELD
from roundcaller.resolve.rolls import OUTCOMES
from roundcaller.resolve.scores import check_score, log_test, roll_rated_test, roll_test


def variants_for_tests(book: Book) -> dict[str, list[dict[str, list[Value]]]]:
    """A test on the Action Table is offered only where that table is in use."""
    return {name: [{"resolution": [spec.good]}] for name, spec in book.tests.items() if spec.good == "action-table"}


def labels_of_tests(book: Book) -> dict[str, str]:
    """The Action Table's tests come first, so that the form opens on one wherever they are offered."""
    tests = sorted(book.tests.items(), key=lambda test: test[1].good != "action-table")
    return {name: spec.label for name, spec in tests if spec.offered}


def old_school_tests(book: Book) -> list[str]:
    """A test that a referee's pack has moved to the Action Table is no longer one."""
    return [name for name, spec in book.tests.items() if spec.old_school and spec.good != "action-table"]


def _folded(book: Book) -> list[str]:
    tests = old_school_tests(book)
    rolled = {spec.roll for name, spec in book.tests.items() if name not in tests}
    return [f"test.{name}" for name in tests] + [f"dice.{kind}" for kind in CHECK.dice if kind not in rolled]


class CheckArgs(Record, frozen=True):
    test: Annotated[Name, Form("Test", choices=labels_of_tests, choices_when=variants_for_tests)]
    score: Annotated[Number | None, Form("Score, if not the sheet's")] = None
    off_hand: Annotated[bool, OFF_HAND_FIELD] = False
    modifier: Annotated[Number, BONUS_FIELD] = 0


def check(ctx: CommandContext, args: CheckArgs) -> None:
    """Rolls one of the catalogue's tests. `score` stands in for the combatant's own."""
    fight, who, spec = ctx.fight, ctx.actor, ctx.fight.rules.book.tests[args.test]
    if args.off_hand:
        ctx.require("off-hand")
    situation: Facts = {"modifier": args.modifier, "off_hand": args.off_hand}
    if args.score is not None:
        situation["score"] = args.score
    if any(hook(ctx, who, args.test, situation, args.score) for hook in each_hook(fight, Rule.take_check)):
        return
    notes = notes_on_deed(fight, who) if spec.roll == "check" else []
    text = " ".join(["{who}, {test}: {outcome}.", *notes])
    if spec.good == "results":
        check_score(fight, args.test, who)
        roll_for_a_result(ctx, args.test, who, Cause(spec.label, "trigger", situation=situation))
    elif spec.good == "action-table":
        roll = roll_rated_test(ctx, args.test, who, situation, args.score)
        ctx.log(text, roll=roll, who=who, test=spec.label, outcome=OUTCOMES[roll.outcome or "failure"])
    else:
        result = roll_test(ctx, args.test, who, situation, args.score)
        log_test(ctx, text, result, test=spec.label, outcome=OUTCOMES[result.roll.outcome or "failure"])


CHECK: Command = Command(
    "check",
    "Check",
    check,
    UNTIL_ENDED,
    subject="combatant",
    rolls_in_sheets_place=True,
    button="rare",
    dice=("check", "save", "morale"),
    folded=_folded,
    icon="dice-d20",
)
