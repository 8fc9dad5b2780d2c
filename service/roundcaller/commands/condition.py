"""The command with which the referee gives or clears a condition."""

from typing import Annotated

from roundcaller.model import CommandContext, Invalid, Record, Refusal
from roundcaller.model.base import LARGEST, Accepts, Name
from roundcaller.model.book import Book
from roundcaller.model.sentences import fill
from roundcaller.protocol.commands import UNTIL_ENDED, Command, Form
from roundcaller.resolve import conditions

Rounds = Annotated[int | None, Accepts(minimum=1, maximum=100 * LARGEST), Form("Rounds, if it is timed", min=1)]


def condition_labels(book: Book) -> dict[str, str]:
    return {name: spec.label for name, spec in book.conditions.items()}


def old_school_conditions(book: Book) -> list[str]:
    return [name for name, spec in book.conditions.items() if spec.old_school]


class ConditionArgs(Record, frozen=True):
    name: Annotated[Name, Form("Condition", choices=condition_labels)]
    rounds: Rounds = None
    clear: Annotated[bool, Form("Take it off")] = False


def condition(ctx: CommandContext, args: ConditionArgs) -> None:
    """Gives a condition, for a number of `rounds` or until it is cleared."""
    fight = ctx.fight
    if not args.clear:
        conditions.give_and_tell(ctx, ctx.subjects, args.name, args.rounds)
        return
    if args.rounds:
        raise Invalid("args.rounds", "A condition that is cleared ends now. Leave out the rounds, or clear.")
    freed = [who for who in ctx.subjects if args.name in fight.conditions(who)]
    if not freed:
        values = {"who": list(ctx.subjects), "condition": fight.rules.book.conditions[args.name].label}
        raise Refusal("refused", fill("{who}: not {condition}, so there is nothing to clear.", values))
    for who in freed:
        conditions.end(fight, who, args.name)
    conditions.announce_end(ctx, freed, args.name)


CONDITION = Command(
    "condition",
    "Condition",
    condition,
    UNTIL_ENDED,
    subject="combatants",
    referee=True,
    button="rare",
    folded=lambda book: [f"name.{name}" for name in old_school_conditions(book)],
    icon="person-rays",
)
