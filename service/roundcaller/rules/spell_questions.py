"""Asks about a spell that has no figures in this game, that has no target or level, or whose name seems misspelt."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Annotated

from roundcaller.commands.cast import CAST, DICE, FigureArgs, old_school_outcomes
from roundcaller.commands.correct import correct_facts
from roundcaller.commands.declare import DECLARE, DeclareArgs
from roundcaller.hooks import Choice, Question, Rule
from roundcaller.model import Combatant, CommandContext, Encounter, Invalid, Reason, Record, replace
from roundcaller.model.agenda import Casting
from roundcaller.model.base import Accepts
from roundcaller.protocol.commands import Command, Form
from roundcaller.resolve.casting import NO_FIGURES, NO_LEVEL, NO_TARGET, name_of, spell_to_cast
from roundcaller.resolve.spells import spell_key
from roundcaller.resolve.usual_spells import spec_of
from roundcaller.turns import agenda

NOT_WAITING = Reason("No spell of {who}'s is waiting for that.", overridable=False)
# Two names that are at least this alike are taken for one.
_ALIKE = 0.8


class TargetArgs(Record, frozen=True):
    on_self: Annotated[bool, Form("On the caster", when=[])] = False


class LevelArgs(Record, frozen=True):
    level: Annotated[int, Accepts(minimum=1, maximum=99), Form("Casts as level", min=1)]


def _waiting(fight: Encounter, why: Reason) -> Casting:
    casting = agenda.waiting(fight, why, Casting)
    assert casting
    return casting


def give_figures(ctx: CommandContext, args: FigureArgs) -> None:
    """Says what the spell that waits does, since this game has no figures for it, and casts it."""
    if not (args.outcomes() or args.no_effect):
        raise Invalid("args", "Give a save, damage, healing or a condition, or say that it has no effect.")
    given = replace(
        _waiting(ctx.fight, NO_FIGURES), outcomes=args.outcomes(), remember=args.remember, no_effect=args.no_effect
    )
    agenda.go_on_as(ctx, given)


def target_spell(ctx: CommandContext, args: TargetArgs) -> None:
    """Casts the spell that waits for a target on its caster, or without `on_self` gives it back unspent."""
    if args.on_self:
        agenda.go_on_as(ctx, replace(_waiting(ctx.fight, NO_TARGET), targets=(ctx.actor.id,)))
    else:
        agenda.clear(ctx.fight)
        ctx.log("{who}'s spell is not cast, and not spent.", who=ctx.actor)


def give_level(ctx: CommandContext, args: LevelArgs) -> None:
    """Says at which level a monster casts, and casts the spell that waits. That is kept for its stat block."""
    correct_facts(ctx, ctx.actor, {"level": args.level}, remember=True, quiet=True)
    agenda.go_on(ctx)


_FOR_LEVEL = agenda.among_the_waiting(NO_LEVEL, NOT_WAITING)
GIVE_LEVEL = Command(
    "give_level", "Give a caster's level", give_level, CAST.phases, subject="combatant", referee=True, among=_FOR_LEVEL,
    dice=DICE,
)  # fmt: skip
_FOR_FIGURES = agenda.among_the_waiting(NO_FIGURES, NOT_WAITING)
_FOR_TARGET = agenda.among_the_waiting(NO_TARGET, NOT_WAITING)
GIVE_FIGURES = Command(
    "give_figures", "Give a spell's figures", give_figures, CAST.phases, subject="combatant", referee=True,
    among=_FOR_FIGURES, dice=DICE, folded=old_school_outcomes,
)  # fmt: skip
TARGET_SPELL = Command(
    "target_spell", "Cast on the caster", target_spell, CAST.phases, subject="combatant", among=_FOR_TARGET
)


def _for_figures(fight: Encounter, who: Combatant) -> Question:
    """A sheet's dice are often a number of targets or a time, so its save alone is the likelier answer."""
    casting = _waiting(fight, NO_FIGURES)
    spell, tests = spell_to_cast(fight, who, casting.item)[1], fight.rules.book.tests
    save, dice = (spell.save if spell.save in tests else None, spell.dice) if spell else (None, None)
    both = FigureArgs(save=save, damage=dice, on_save="half" if save and dice else None)
    answers = [
        *([("Roll “{save}”", FigureArgs(save=save))] if save else []),
        *([("{dice} damage, or half on a save" if save else "{dice} damage", both)] if dice else []),
        ("I will rule on it", FigureArgs(no_effect=True)),
        ("No effect, and do not ask again", FigureArgs(no_effect=True, remember=True)),
    ]
    choices = [Choice(label, GIVE_FIGURES, [who], args, primary=args is answers[0][1]) for label, args in answers]
    choices += [
        Choice("Damage…", GIVE_FIGURES, [who], both, needs="damage"),
        Choice("Healing…", GIVE_FIGURES, [who], FigureArgs(heal=dice), needs="heal"),
        Choice("A condition…", GIVE_FIGURES, [who], FigureArgs(save=save), needs="condition"),
    ]
    values = {
        "who": who,
        "spell": name_of(fight, who, casting),
        "targets": fight.present(casting.targets),
        "save": save and tests[save].label,
        "dice": dice,
    }
    text = "{who} casts {spell} on {targets}. There are no figures for it in this game. What does it do?"
    return Question(f"figures {who.id}", text, choices, values, urgent=True)


def _for_a_level(fight: Encounter, who: Combatant) -> Question:
    likely = LevelArgs(min(max(fight.number(who, fight.rules.book.shipped("facts", "hit_dice")), 1), 99))
    choices = [
        Choice("Level {level}, as its hit dice", GIVE_LEVEL, [who], likely, primary=True),
        Choice("Another level…", GIVE_LEVEL, [who], likely, needs="level"),
    ]
    values = {"who": who, "spell": name_of(fight, who, _waiting(fight, NO_LEVEL)), "level": likely.level}
    text, dismissal = "At which level does {who} cast {spell}?", agenda.cancelling(fight)
    return Question(f"level {who.id}", text, choices, values, urgent=True, dismissal=dismissal)


def _for_a_target(fight: Encounter, who: Combatant) -> Question:
    choices = [
        Choice("Cast it on {who}", TARGET_SPELL, [who], TargetArgs(on_self=True), primary=True),
        Choice("Choose another target", TARGET_SPELL, [who]),
    ]
    values = {"who": who, "spell": name_of(fight, who, _waiting(fight, NO_TARGET))}
    return Question(f"target {who.id}", "{who}'s {spell} has no target.", choices, values, asks="everyone", urgent=True)


def _misspelt(fight: Encounter) -> Iterator[Question]:
    """A name that this game knows is no mistake, since it may be read from a scroll."""
    for one, state in fight.states.items():
        declared = state.declaration
        if not declared or not declared.spell or declared.item or state.spell or one not in fight.roster:
            continue
        who = fight.roster[one]
        ready = {spell_key(spell.name): spell for spell in who.sheet_data.spells}
        near = ready and get_close_matches(spell_key(declared.spell), ready, 1, _ALIKE)
        if near and not spec_of(fight, declared.spell):
            meant = DeclareArgs(
                action=declared.action, also=list(declared.also), item=ready[near[0]].id, mode=declared.mode,
                rounds=declared.rounds or 1, facts=dict(declared.facts or {}),
            )  # fmt: skip
            values = {"who": who, "typed": declared.spell, "meant": ready[near[0]].name}
            choice = Choice("Declare {meant}", DECLARE, [who], meant, primary=True)
            yield Question(f"misspelt {one}", "{who}'s sheet has no “{typed}”.", [choice], values, asks="everyone")


class SpellQuestions(Rule):
    commands = (GIVE_FIGURES, GIVE_LEVEL, TARGET_SPELL)

    def questions(self, fight: Encounter) -> Iterator[Question]:
        for who in agenda.whose_deed_waits(fight, NO_FIGURES):
            yield _for_figures(fight, who)
            yield Question(f"ruling {who.id}", "The referee is ruling on a spell.", [], public=not who.hidden)
        yield from (_for_a_level(fight, who) for who in agenda.whose_deed_waits(fight, NO_LEVEL))
        for who in agenda.whose_deed_waits(fight, NO_TARGET):
            yield _for_a_target(fight, who)
        yield from _misspelt(fight)
