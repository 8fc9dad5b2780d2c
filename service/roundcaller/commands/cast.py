"""The command that casts a spell."""

from typing import Annotated

from roundcaller.model.base import LARGEST, Accepts, Id, Number, Record, replace
from roundcaller.model.combatant import Combatant, Spell
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.values import Facts, without_none
from roundcaller.protocol.commands import SPELL_TRAITS, WHEN_ACTING, Command, Form
from roundcaller.resolve.attack import resolution_of
from roundcaller.resolve.rolls import OUTCOMES
from roundcaller.resolve.spells import find_spell, no_cast_left, spend

_WHEN_ROLLED = [{"resolution": ["action-table"]}]


class CastArgs(Record, frozen=True):
    item: Annotated[Id | None, Form("Spell", "spell", undeclared=True)] = None
    level: Annotated[int | None, Accepts(minimum=0, maximum=LARGEST), Form("Spell level", when=_WHEN_ROLLED, min=0)] = (
        None
    )
    modifier: Annotated[Number, Form("Bonus or penalty", when=_WHEN_ROLLED, more=True)] = 0


def spell_to_cast(fight: Encounter, who: Combatant, args: CastArgs) -> tuple[str | None, Spell | None]:
    """Returns the id of the spell, and the spell itself if it is ready on the sheet.

    A declared spell that is on the sheet is the one that is cast. For any other, `item` may say which was meant.
    """
    declared, spells = fight.declared(who), who.sheet_data.spells
    item = declared.item or args.item
    prepared = find_spell(spells, item, declared.spell)
    return (prepared.id if prepared else item), prepared


def cast(ctx: CommandContext, args: CastArgs) -> None:
    """Casts the declared spell. If that is not a spell on the sheet, `item` says which is spent."""
    fight, who = ctx.fight, ctx.actor
    item, prepared = spell_to_cast(fight, who, args)
    if not fight.declared(who).item:
        ctx.refuse(no_cast_left(who, item), who)
    name = prepared.name if prepared else fight.declared(who).spell
    notes = [note for rule in fight.hooks for note in rule.notes_on_deed(fight, who)]
    situation = casting_situation(args, prepared)
    roll = resolution_of(fight).roll_spell(ctx, who, situation)
    if roll and roll.outcome:
        if "spell_level" not in situation:
            notes.append("No spell level was given.")
        text = " ".join(["{who} casts {spell}: {outcome}.", *notes])
        ctx.log(text, roll=roll, who=who, spell=name or "a spell", outcome=OUTCOMES[roll.outcome])
    else:
        ctx.log(" ".join(["{who} casts {spell}.", *notes]), who=who, spell=name or "a spell")
    spend(ctx, who, "spell-cast", item, name)
    if fight.round.phase == "act":
        fight.set_state(who, replace(fight.state(who), acted=True, spell="cast"))
    for rule in fight.hooks:
        rule.after_cast(ctx, who, name, roll.outcome if roll else None)


def casting_situation(args: CastArgs, prepared: Spell | None) -> Facts:
    level = prepared.level if prepared and args.level is None else args.level
    return without_none({"modifier": args.modifier, "spell_level": level})


CAST = Command(
    "cast",
    "Cast",
    cast,
    WHEN_ACTING,
    subject="combatant",
    on_turn=True,
    waits=True,
    traits=SPELL_TRAITS,
    button=True,
    dice=("cast",),
    odds="cast_odds",
)
