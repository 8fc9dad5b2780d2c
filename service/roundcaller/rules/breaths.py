"""Where a sheet does not say what a breath or a gaze does, the referee is asked, once for each stat block."""

from collections.abc import Iterator

from roundcaller.commands.cast import OutcomeArgs, old_school_outcomes
from roundcaller.hooks import Choice, Question, Rule
from roundcaller.model import CommandContext, Encounter, Invalid, Reason
from roundcaller.model.agenda import Breath
from roundcaller.model.wielding import find_weapon
from roundcaller.protocol.commands import UNTIL_ENDED, Command
from roundcaller.resolve import breaths
from roundcaller.turns import agenda

NOT_ASKED = Reason("No breath or gaze of {who}'s is waiting.", overridable=False)


def describe_breath(ctx: CommandContext, args: OutcomeArgs) -> None:
    """Says what the waiting breath or gaze does. That is kept for its stat block."""
    breath = agenda.waiting(ctx.fight, breaths.WAITING, Breath)
    assert breath
    if not args.outcomes():
        raise Invalid("args", "Give a save, damage or a condition.")
    breaths.keep_outcome(ctx.fight, ctx.actor, breath.item, args.outcomes())
    agenda.go_on(ctx)


DESCRIBE_BREATH = Command(
    "describe_breath",
    "What it does",
    describe_breath,
    UNTIL_ENDED,
    subject="combatant",
    referee=True,
    among=agenda.among_the_waiting(breaths.WAITING, NOT_ASKED),
    dice=("damage", "heal", "save"),
    folded=old_school_outcomes,
)


class Breaths(Rule):
    commands = (DESCRIBE_BREATH,)

    def questions(self, fight: Encounter) -> Iterator[Question]:
        breath = agenda.waiting(fight, breaths.WAITING, Breath)
        if not breath or not (who := fight.roster.get(breath.attacker)):
            return
        data, weapon = who.sheet_data.breaths[breath.item], find_weapon(who, breath.item)
        known = breaths.so_far(fight, breath)
        dice, save = None if known.times else known.damage, known.save or "save_breath"
        likely = [
            Choice(
                "{dice}, {test} for half",
                DESCRIBE_BREATH,
                [who],
                OutcomeArgs(save=save, on_save="half", damage=dice),
                primary=True,
            ),
            Choice("{dice}, no save", DESCRIBE_BREATH, [who], OutcomeArgs(damage=dice)),
        ]
        own = OutcomeArgs(save=known.save, damage=dice)
        choices = [
            *(likely if dice else ()),
            Choice("Enter it", DESCRIBE_BREATH, [who], own, needs="condition", primary=not dice),
        ]
        values = {
            "who": who,
            "name": weapon and weapon.name,
            "said": f" The sheet says: “{data.text}”" if data.text else "",
            "dice": dice,
            "test": fight.rules.book.tests[save].label.lower(),
        }
        dismissal = agenda.cancelling(fight)
        yield Question(
            "breath", "What does {who}'s {name} do?{said}", choices, values, urgent=True, dismissal=dismissal
        )
