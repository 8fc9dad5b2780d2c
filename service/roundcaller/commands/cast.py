"""The command that casts a spell."""

from typing import Annotated

from roundcaller.model.base import LARGEST, Accepts, Id, Number, Record, replace
from roundcaller.model.context import CommandContext
from roundcaller.model.values import without_none
from roundcaller.protocol.commands import NEEDS_PRESENCE, TAKES_ACTION, WHEN_ACTING, Command, Form
from roundcaller.resolve.attack import resolution_of
from roundcaller.resolve.rolls import OUTCOMES

_WHEN_ROLLED = [{"resolution": ["action-table"]}]


class CastArgs(Record, frozen=True):
    item: Annotated[Id | None, Form("Spell", "spell", undeclared=True)] = None
    level: Annotated[int | None, Accepts(minimum=0, maximum=LARGEST), Form("Spell level", when=_WHEN_ROLLED, min=0)] = (
        None
    )
    modifier: Annotated[Number, Form("Bonus or penalty", when=_WHEN_ROLLED, more=True)] = 0


def cast(ctx: CommandContext, args: CastArgs) -> None:
    """Casts the declared spell, or `item` if none was declared."""
    fight, who = ctx.fight, ctx.actor
    declared = fight.declared(who)
    item = declared.item or (None if declared.spell else args.item)
    prepared = next((spell for spell in who.sheet_data.spells if spell.id == item), None)
    spell = declared.spell or (prepared.name if prepared else "a spell")
    level = prepared.level if prepared and args.level is None else args.level
    notes = [note for rule in fight.hooks for note in rule.notes_on_deed(fight, who)]
    roll = resolution_of(fight).roll_spell(ctx, who, without_none({"modifier": args.modifier, "spell_level": level}))
    if roll and roll.outcome:
        if level is None:
            notes.append("No spell level was given.")
        text = " ".join(["{who} casts {spell}: {outcome}.", *notes])
        ctx.log(text, roll=roll, who=who, spell=spell, outcome=OUTCOMES[roll.outcome])
        for rule in fight.hooks:
            rule.after_cast(ctx, who, roll.outcome)
    else:
        ctx.log(" ".join(["{who} casts {spell}.", *notes]), who=who, spell=spell)
    ctx.update_sheet(who, "spell-cast", "{who} spends {spell}", item=item, spell=spell)
    if fight.round.phase == "act":
        fight.set_state(who, replace(fight.state(who), acted=True, spell="cast"))


CAST = Command(
    "cast",
    "Cast",
    cast,
    WHEN_ACTING,
    subject="combatant",
    on_turn=True,
    waits=True,
    traits=(NEEDS_PRESENCE, TAKES_ACTION),
    button=True,
    dice=("cast",),
)
