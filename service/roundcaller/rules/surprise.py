"""The referee marks who is surprised this round. The packs say what that costs."""

from collections.abc import Iterator
from typing import Annotated

from roundcaller.hooks import Choice, Mark, Question, Rule
from roundcaller.model.base import Record, replace
from roundcaller.model.combatant import Combatant, Side
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.protocol.commands import UNTIL_ENDED, Command, Form

VARIANT = "surprise"
SURPRISED = Mark("surprised", "Surprised")
SIDES: dict[Side, str] = {"party": "Party", "hostile": "Hostiles", "neutral": "Neutrals"}


class SurpriseArgs(Record, frozen=True):
    clear: Annotated[bool, Form("No longer surprised")] = False


def surprise(ctx: CommandContext, args: SurpriseArgs) -> None:
    """Marks them surprised for the round."""
    for who in ctx.subjects:
        ctx.fight.set_state(who, replace(ctx.fight.state(who), surprised=not args.clear))
    ctx.log_private("{who}: not surprised." if args.clear else "{who}: surprised.", who=list(ctx.subjects))


SURPRISE = Command(
    "surprise", "Surprise", surprise, UNTIL_ENDED, subject="combatants", referee=True, variant=VARIANT, button=True
)


class Surprise(Rule):
    commands = (SURPRISE,)
    marks = (SURPRISED,)

    def marked(self, fight: Encounter) -> list[tuple[Combatant, Mark]]:
        return [(fight.roster[one], SURPRISED) for one, state in fight.states.items() if state.surprised]

    def questions(self, fight: Encounter) -> Iterator[Question]:
        """Before the dice, a whole side is marked in one click."""
        if fight.round.phase == "act" or not fight.rules[VARIANT]:
            return
        sides: dict[Side, list[Combatant]] = {}
        for who in fight.roster.values():
            sides.setdefault(who.side, []).append(who)
        choices = []
        for side, members in sides.items():
            marked = all(fight.state(who).surprised for who in members)
            choices.append(Choice(SIDES[side], SURPRISE, members, SurpriseArgs(clear=marked), pressed=marked))
        yield Question("surprise", "Surprised:", choices, quiet=True)
