"""Moves a fight from phase to phase: declare, roll, act in order, and open the next round."""

from collections.abc import Iterable

from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.round import InitiativeEntry, Round
from roundcaller.turns import queue
from roundcaller.turns.arrivals import follow_roster
from roundcaller.turns.declarations import carried_over, dice_wait_for_declarations
from roundcaller.turns.initiative import roll_entries


def advance(ctx: CommandContext) -> None:
    """Runs after every command, and takes play as far as it can go without another. It is safe to repeat."""
    fight = ctx.fight
    if fight.round.phase == "act":
        follow_roster(ctx)
        for rule in fight.hooks:
            rule.after_command(ctx)
        _next_turn_or_round(ctx)
    if fight.round.phase in ("setup", "declare"):
        _take_up_chosen_rules(fight)
    if _dice_may_fall(fight):
        roll(ctx)


def yet_to_roll(fight: Encounter) -> list[Combatant]:
    return [who for rule in fight.hooks for who in rule.yet_to_roll(fight)]


def _dice_may_fall(fight: Encounter) -> bool:
    automatic = fight.round.phase == "declare" and fight.rules["roll-when"] == "declared" and not fight.round.held
    return automatic and not dice_wait_for_declarations(fight) and bool(fight.living()) and not yet_to_roll(fight)


def _take_up_chosen_rules(fight: Encounter) -> None:
    before = fight.rules
    if before is not fight.chosen:
        if before.procedure != fight.chosen.procedure:
            fight.order = ()
        fight.rules = fight.chosen
        for rule in fight.hooks:
            rule.after_rules_change(fight, before)


def open_round(ctx: CommandContext, number: int) -> None:
    fight = ctx.fight
    fight.round, fight.turns = Round("declare", number, held=fight.round.held), ()
    if not fight.rules.procedure.once:
        fight.order = ()
    _take_up_chosen_rules(fight)
    ctx.log("Round {number} opens.", number=number, quiet=True)


def roll(ctx: CommandContext) -> None:
    """Rolls for everyone who has no place in an order that is kept from round to round."""
    fight = ctx.fight
    living = fight.living()
    kept = fight.initiative.keys() & {who.id for who in living}
    fight.order = tuple([entry for entry in fight.order if entry.id in kept])
    begin_acting(ctx, [*fight.order, *roll_entries(ctx, [who for who in living if who.id not in kept])])
    text = f"Round {fight.round.number}"
    ctx.add_line(text, text, order=True)


def begin_acting(ctx: CommandContext, entries: Iterable[InitiativeEntry]) -> None:
    fight = ctx.fight
    fallen = tuple([who.id for who in fight.roster.values() if who.defeated])
    fight.round, fight.turns = Round("act", fight.round.number, fallen=fallen), ()
    queue.set_order(ctx, entries)
    _next_turn_or_round(ctx)


def _next_turn_or_round(ctx: CommandContext) -> None:
    if not queue.move_to_open_turn(ctx.fight):
        end_round(ctx, ctx.fight.round.number + 1)


def skip_questions(ctx: CommandContext) -> None:
    for rule in ctx.fight.hooks:
        rule.before_skipping(ctx)


def end_round(ctx: CommandContext, following: int) -> None:
    fight = ctx.fight
    skip_questions(ctx)
    ended = fight.draft()
    fresh = {one: state.next_round(carried_over(ended, ended.roster[one])) for one, state in ended.states.items()}
    # An equal state stays the same object, so that the log does not store it again.
    fight.states = {one: state if state == fresh[one] else fresh[one] for one, state in ended.states.items()}
    for rule in fight.hooks:
        rule.after_round(ctx, ended)
    open_round(ctx, following)
