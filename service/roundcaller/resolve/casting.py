"""The stages of a spell: roll for it where that is done, spend it, and work it on its targets."""

import msgspec

from roundcaller.hooks import Rule, each_hook, notes_on_deed
from roundcaller.model import Combatant, CommandContext, Encounter, Reason, replace
from roundcaller.model.agenda import Casting
from roundcaller.model.causes import Cause
from roundcaller.model.combatant import Spell
from roundcaller.model.modifiers import holds
from roundcaller.model.outcome_specs import Budget, OutcomeSpec, SpellSpec
from roundcaller.model.outcomes import Outcome
from roundcaller.model.values import Facts, without_none
from roundcaller.resolve.affect import affect, check_targets
from roundcaller.resolve.attack import resolution_of
from roundcaller.resolve.limits import within_limits
from roundcaller.resolve.rolls import OUTCOMES
from roundcaller.resolve.situations import scope_of
from roundcaller.resolve.spells import find_spell, has_game_system, reversed_name, spell_tags, spend
from roundcaller.resolve.usual_spells import (
    NO_EFFECT,
    check_level,
    check_one_target,
    is_reverse_of,
    remember_level,
    remember_no_effect,
    remember_outcomes,
    spec_of,
    usual_outcomes,
    with_the_rest,
)

NO_FIGURES = Reason("Play waits for the referee to say what a spell does.", overridable=False)
NO_LEVEL = Reason("Play waits for the referee to give a caster's level.", overridable=False)
NO_TARGET = Reason("Play waits for a spell's target.", overridable=False)
_NEEDS_TARGET = "{spell} needs a target, and is not spent. Choose one, or tick “No effect” in the Cast form."


def spell_to_cast(fight: Encounter, who: Combatant, item: str | None) -> tuple[str | None, Spell | None]:
    """Returns the id of the spell, and the spell itself if it is ready on the sheet.

    A declared spell that is on the sheet is the one that is cast. For any other, `item` may say which was meant.
    """
    declared = fight.declared(who)
    item = declared.item or item
    prepared = find_spell(who.sheet_data.spells, item, declared.spell)
    return (prepared.id if prepared else item), prepared


def casting_situation(level: int | None, modifier: int, prepared: Spell | None) -> Facts:
    return without_none({"modifier": modifier, "spell_level": prepared.level if prepared and level is None else level})


def name_of(fight: Encounter, who: Combatant, casting: Casting) -> str | None:
    """Returns the name of the spell, in the form in which it is cast."""
    prepared, declared = spell_to_cast(fight, who, casting.item)[1], fight.declared(who).spell
    if prepared and declared and is_reverse_of(fight, declared, prepared):
        return declared
    name = prepared.name if prepared else declared
    return reversed_name(name) if name and casting.reversed else name


def as_reversed(fight: Encounter, who: Combatant, casting: Casting) -> Casting:
    """The form opened with the straight spell's figures, so they count only if they were changed."""
    is_usual = casting.outcomes == _figures(fight, who, name_of(fight, who, casting), Casting(who.id))
    return replace(casting, reversed=True, outcomes=OutcomeSpec() if is_usual else casting.outcomes)


def _figures(fight: Encounter, who: Combatant, spell: str | None, casting: Casting) -> OutcomeSpec | None:
    """Returns what was given in the form, or else what is usual. It is None for a spell that has no effect."""
    usual = usual_outcomes(fight, who, spell) if spell and not casting.outcomes else {}
    if casting.no_effect or usual.get(NO_EFFECT):
        return None
    return casting.outcomes or msgspec.convert(usual, OutcomeSpec)


def must_wait(ctx: CommandContext, casting: Casting) -> Reason | None:
    """Returns what has to be asked before the spell is spent. It refuses one that would be spent on nobody."""
    fight, who = ctx.fight, ctx.fight.roster.get(casting.caster or "")
    spell = who and name_of(fight, who, casting)
    if not who or not spell or (figures := _figures(fight, who, spell, casting)) is None:
        return None
    spec = spec_of(fight, spell)
    if _those_reached(who, spec, fight.present(casting.targets)):
        facts = fight.facts(who)
        lacks_dice = spec and (spec.times or spec.plus) and not (figures.damage or figures.heal)
        by_level = lacks_dice or (spec and any(one.per_level for one in spec.lasts))
        if by_level and "level" not in facts and fight.rules.book.shipped("facts", "hit_dice") in facts:
            return NO_LEVEL
        check_level(fight, who, spell, figures)
        if spec:
            return NO_FIGURES if lacks_dice and not casting.outcomes else None
        return NO_FIGURES if not figures and has_game_system(fight) else None
    # A cast with neither figures nor targets only spends the spell.
    if (casting.clicked or casting.outcomes) and (spec.needs_target if spec else figures):
        if figures.heal or (spec and spec.target == "friends"):
            return NO_TARGET
        ctx.refuse(Reason(_NEEDS_TARGET, values={"spell": spell}))
    return None


def work(ctx: CommandContext, casting: Casting) -> None:
    fight = ctx.fight
    targets = fight.present(casting.targets)
    if casting.caster is None:
        targets = _still_there(ctx, targets, casting.outcomes)
        check_targets(ctx, targets, casting.outcomes)
        ctx.log("Affected: {targets}.", targets=targets)
        affect(ctx, targets, casting.outcomes, Cause("the referee", "spell"))
        return
    who = fight.roster[casting.caster]
    spell, outcome = _cast(ctx, who, casting)
    for after_cast in each_hook(fight, Rule.after_cast):
        after_cast(ctx, who, spell, outcome)
    if spell:
        remember_level(fight, who, spell, casting.level)
    if (figures := _figures(fight, who, spell, casting)) is None:
        if spell and casting.remember:
            remember_no_effect(fight, spell)
        if targets:
            ctx.log("Its targets: {targets}.", who=who, targets=targets)
        return
    spec = spec_of(fight, spell) if spell else None
    reached = _those_reached(who, spec, targets)
    if spec and spec.target == "foes" and (friends := [one for one in targets if one not in reached]):
        ctx.log("The spell spares {friends}, on the side of {who}.", who=who, friends=friends)
    if reached:
        if spell and casting.remember and casting.outcomes:
            remember_outcomes(fight, who, spell, figures, len(reached))
        _work_on(ctx, who, spell, reached, figures, outcome)
    elif casting.outcomes:
        ctx.log_facts("{who} chose no target, so the spell's results are left to the referee.", who=who)


def _cast(ctx: CommandContext, who: Combatant, casting: Casting) -> tuple[str | None, Outcome | None]:
    """Reports and spends the spell. Returns its name, and how the roll for it went if there was one."""
    fight = ctx.fight
    item, prepared = spell_to_cast(fight, who, casting.item)
    name = name_of(fight, who, casting)
    notes = notes_on_deed(fight, who)
    situation = casting_situation(casting.level, casting.modifier, prepared)
    roll = resolution_of(fight).roll_spell(ctx, who, situation)
    if roll and roll.outcome:
        if "spell_level" not in situation:
            notes.append("No spell level was given.")
        text = " ".join(["{who} casts {spell}: {outcome}.", *notes])
        ctx.log(text, roll=roll, who=who, spell=name or "a spell", outcome=OUTCOMES[roll.outcome])
    else:
        ctx.log(" ".join(["{who} casts {spell}.", *notes]), who=who, spell=name or "a spell")
    if casting.unspent:
        ctx.log_facts("{who}'s sheet keeps the spell, so it is not spent.", who=who)
    else:
        spend(ctx, who, "spell-cast", item, name)
    if fight.round.phase == "act":
        fight.set_state(who, replace(fight.state(who), acted=True, spell="cast"))
    return name, roll.outcome if roll else None


def _those_reached(who: Combatant, spec: SpellSpec | None, chosen: list[Combatant]) -> list[Combatant]:
    """A token may be targeted for another reason, so a ward never falls on a foe, and Light never blinds a friend."""
    target = spec.target if spec else None
    if target in ("caster", "friends"):
        return [one for one in chosen if not who.opposes(one)] or [who] * (target == "caster")
    return [one for one in chosen if target != "foes" or one.side != who.side]


def _still_there(ctx: CommandContext, targets: list[Combatant], outcomes: OutcomeSpec) -> list[Combatant]:
    """Leaves out the gone, and unless it heals them the fallen. If that is everyone, it refuses the command."""
    reached = ("up", "last act", "down") if outcomes.heal or not outcomes else ("up", "last act")
    out = [who for who in targets if ctx.fight.status(who) not in reached]
    if len(out) == len(targets):
        ctx.refuse(Reason("{out}: out of the fight. Target someone else.", values={"out": out}))
        return targets
    if out:
        ctx.log("Out of the fight, and not affected: {out}.", out=out)
    return [who for who in targets if who not in out]


def _work_on(
    ctx: CommandContext,
    who: Combatant,
    spell: str | None,
    targets: list[Combatant],
    outcomes: OutcomeSpec,
    outcome: Outcome | None,
) -> None:
    fight = ctx.fight
    if spell:
        outcomes = with_the_rest(fight, who, spell, outcomes)
    targets = _still_there(ctx, targets, outcomes)
    if spell and len(targets) > 1:
        check_one_target(ctx, who, spell, outcomes)
    check_targets(ctx, targets, outcomes)
    if outcome in ("mishap", "failure"):
        return
    if outcome == "partial":
        ctx.log("The spell works in full here. The referee rules on a partial success.", who=who)
    if not outcomes:
        ctx.log("Its targets: {targets}.", who=who, targets=targets)
    spec = spec_of(fight, spell) if spell else None
    is_alone = len(targets) == 1
    if spec:
        targets = _within_limits(ctx, targets, spec)
        outcomes = replace(outcomes, affects={}, spares=None)
    if save_modifier := spec.save_alone if spec and outcomes.save and is_alone and targets else 0:
        ctx.log("As its only target, {who} saves at {amount:+}.", who=targets[0], amount=save_modifier)
    tags = (*outcomes.tags, *spell_tags(fight.rules.book, spell).words)
    outcomes = replace(outcomes, tags=tags, save_modifier=outcomes.save_modifier + save_modifier)
    cause = Cause(spell or who.name, "spell", who.id)
    opposite = [
        one for one in targets if spec and spec.opposite_for and holds(spec.opposite_for, scope_of(fight, one, {}))
    ]
    affect(ctx, [one for one in targets if one not in opposite], outcomes, cause)
    affect(ctx, opposite, replace(outcomes, damage=outcomes.heal, heal=outcomes.damage), cause)
    if spec and targets and spec.lasts and outcomes.condition and outcomes.rounds is None and not outcomes.turns:
        text = "Its time depends on a class or level that {who} does not have on record, so the referee ends it."
        ctx.log_private(text, quiet=False, who=who)
    if spec and targets and spec.reminder:
        ctx.log_private("{reminder}", quiet=False, reminder=spec.reminder)


def _within_limits(ctx: CommandContext, targets: list[Combatant], spec: SpellSpec) -> list[Combatant]:
    """Sleep takes either many weak creatures or one strong one, and the targets say which is meant."""
    if spec.or_one:
        scopes = [scope_of(ctx.fight, who, {}) for who in targets]
        scopes = [scope for scope in scopes if not holds(spec.spares or (), scope)]
        is_for_one = len(targets) == 1 or not any(holds(spec.affects, scope) for scope in scopes)
        if is_for_one and any(holds(spec.or_one, scope) for scope in scopes):
            return within_limits(ctx, targets, replace(spec, affects=spec.or_one), [Budget(creatures="1")])
    return within_limits(ctx, targets, spec, spec.budget)
