"""Gives and ends conditions. Each is kept like a fact, so Undo reaches it and a character carries it between fights."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from roundcaller.hooks import Rule, each_hook
from roundcaller.model import Combatant, CommandContext, Encounter, Reason, replace
from roundcaller.model.book import ENDED, UNTIMED, condition_key
from roundcaller.model.combatant import RuleState
from roundcaller.model.profile import is_per_character, stored_conditions
from roundcaller.model.round import HeldBack
from roundcaller.model.secrets import is_open
from roundcaller.resolve import clock
from roundcaller.resolve.falls import defeat

_FORBIDDEN = {"attack": "{who} cannot attack: {condition}.", "cast": "{who} cannot cast: {condition}."}


class BegunLate(RuleState, frozen=True):
    key = "conditions"
    names: Annotated[tuple[str, ...], "These began after the bearer's turn, so this round does not count."] = ()


def bearing_characters(fight: Encounter) -> list[Combatant]:
    """Returns those who have any condition. A character who is listed twice is returned once."""
    return list({who.character_id: who for who in fight.present(fight.bearers())}.values())


def forbidden(fight: Encounter, who: Combatant, deed: str) -> Reason | None:
    """Returns why a condition rules out an `attack` or a `cast`, if one does."""
    for name in fight.profile(who).conditions:
        if deed in (spec := fight.rules.book.conditions[name]).forbids:
            rule = next((one.rule for one in fight.rules.triggers.values() if one.then.condition == name), None)
            return Reason(_FORBIDDEN[deed], rule, values={"condition": spec.label})
    return None


def reasons_to_run(fight: Encounter, who: Combatant) -> list[str]:
    """Returns those of this combatant's conditions that let them leave."""
    return [name for name in fight.profile(who).conditions if fight.rules.book.conditions[name].may_retreat]


def cannot_attack(fight: Encounter, who: Combatant) -> bool:
    return bool(fight.profile(who).helpless or forbidden(fight, who, "attack"))


def give_and_tell(ctx: CommandContext, bearers: Sequence[Combatant], name: str, rounds: int | None = None) -> None:
    """Gives a condition to several, and reports the time that is then in force for each."""
    if rounds is None and ctx.fight.rules.book.conditions[name].fatal:
        for who in bearers:
            defeat(ctx, who)
            tell_rules(ctx, who, name)
        return
    alike: dict[int, list[Combatant]] = {}
    for who in bearers:
        prevails = would_prevail(ctx.fight, who, name, rounds)
        alike.setdefault((rounds if prevails else stored_rounds(ctx.fight, who, name)) or UNTIMED, []).append(who)
    for left, some in alike.items():
        announce(ctx, some, name, left or None)
    for who in bearers:
        give(ctx, who, name, rounds)


def give(ctx: CommandContext, who: Combatant, name: str, rounds: int | None = None) -> None:
    """Gives a condition. If they have it already, the longer time stands, or the shorter if it is fatal."""
    fight, late = ctx.fight, ctx.fight.rule_state(who, BegunLate).names
    prevails, is_late = would_prevail(fight, who, name, rounds), _is_late(fight, who)
    hold_back(fight, who, name, given=True)
    if prevails:
        fight.set_facts(who, {condition_key(name): rounds or UNTIMED})
        now_late = {*late, name} if is_late and rounds else set(late) - {name}
        for row in fight.rows_of(fight.character_of(who)) if now_late != set(late) else ():
            fight.set_rule_state(row, BegunLate(tuple(sorted(now_late))))
    tell_rules(ctx, who, name)


def give_for_this_round(ctx: CommandContext, who: Combatant, name: str) -> None:
    fight = ctx.fight
    hold_back(fight, who, name, given=True)
    for row in fight.rows_of(fight.character_of(who)):
        fight.set_state(row, replace(fight.state(row), for_this_round=(*fight.state(row).for_this_round, name)))
    tell_rules(ctx, who, name)


def would_prevail(fight: Encounter, who: Combatant, name: str, rounds: int | None) -> bool:
    """Whether this time for a condition would replace any that they have."""
    left, was_late = stored_rounds(fight, who, name), name in fight.rule_state(who, BegunLate).names
    if left and left != UNTIMED and rounds and fight.rules.book.conditions[name].fatal:
        return rounds + _is_late(fight, who) < left + was_late
    return left is None or (left != UNTIMED and (rounds is None or rounds + _is_late(fight, who) > left + was_late))


def _is_late(fight: Encounter, who: Combatant) -> bool:
    """A condition that begins after its bearer's turn, or too late for it, lasts one round more."""
    rows = fight.rows_of(fight.character_of(who)) if fight.round.phase == "act" else []
    return bool(rows) and all(_is_past_turn(fight, row) for row in rows)


def _is_past_turn(fight: Encounter, who: Combatant) -> bool:
    on_a_tie = not clock.has_taken_hold(fight, clock.takes_hold_at(fight, who))
    return fight.has_had_turn(who) or (on_a_tie and clock.has_part_in_instant(fight, who))


def hold_back(fight: Encounter, who: Combatant, name: str, *, given: bool) -> None:
    """Comes before a condition is given or ended by what happens in play. On a tie, the change is not felt yet."""
    if not clock.has_taken_hold(fight, clock.takes_hold_at(fight, who)):
        change = HeldBack(who.character_id, name, name in fight.profile(who).conditions, given)
        fight.round = replace(fight.round, held_back=(*fight.round.held_back, change))


def end_in_play(fight: Encounter, who: Combatant, name: str, *, by_hand: bool) -> bool:
    """Ends a condition, unless it was given at this same instant. Returns whether it has ended.

    A wound by hand is the referee's word on what has happened since, so it always counts.
    """
    same_instant = [one for one in fight.round.held_back if (one.character, one.condition) == (who.character_id, name)]
    if name not in fight.conditions(who) or (not by_hand and any(one.given for one in same_instant)):
        return False
    hold_back(fight, who, name, given=False)
    run_out(fight, who, name)
    return True


def tell_rules(ctx: CommandContext, who: Combatant, name: str) -> None:
    """Lets the rules follow up a condition that has just been given, on the combatant as the roster now has them."""
    for after_condition in each_hook(ctx.fight, Rule.after_condition):
        after_condition(ctx, ctx.fight.roster[who.id], name)


def stored_rounds(fight: Encounter, who: Combatant, name: str) -> int | None:
    """Returns the rounds that are left, or UNTIMED. It is None for a condition that only a declaration gives."""
    return stored_conditions(fight.rules.book, who, fight.state(who), fight.characters).get(name)


def run_out(fight: Encounter, who: Combatant, name: str) -> None:
    """Takes a condition off. One that the roster gave is marked as ended, or it would show through again."""
    fight.set_facts(who, {condition_key(name): ENDED if name in who.conditions else None})
    for row in fight.rows_of(fight.character_of(who)) if name in fight.state(who).for_this_round else ():
        others = tuple(one for one in fight.state(row).for_this_round if one != name)
        fight.set_state(row, replace(fight.state(row), for_this_round=others))


def end(fight: Encounter, who: Combatant, name: str) -> None:
    """Takes a condition off at once, even on a tie, and withdraws any declared action that would give it."""
    run_out(fight, who, name)
    others = [one for one in fight.round.held_back if (one.character, one.condition) != (who.character_id, name)]
    fight.round = replace(fight.round, held_back=tuple(others))
    action, declared = fight.rules.book.conditions[name].declared, fight.declared(who)
    if action and fight.round.phase == "act" and declared.has(action):
        first, *rest = ("other" if one == action else one for one in (declared.action, *declared.also))
        fight.set_declaration(who, replace(declared, action=first, also=tuple(rest)))


def set_beyond_undo(fight: Encounter, who: Combatant, name: str, *, present: bool) -> None:
    """Gives or ends a condition as the roster does, so that no undo changes it back."""
    who, key = fight.roster[who.id], condition_key(name)
    if is_per_character(who, key):
        fight.remember(who.character_id, {key: UNTIMED if present else None})
    else:
        others = tuple(one for one in who.conditions if one != name)
        conditions = (*others, name) if present else others
        fight.roster = {**fight.roster, who.id: replace(who.revised([key]), conditions=conditions)}


def announce(
    ctx: CommandContext, given: Sequence[Combatant], name: str, rounds: int | None = None, *, quiet: bool = False
) -> None:
    """Reports a new condition. Players are not told how long it lasts on the referee's combatants."""
    untimed = "{who}: {condition}."
    if rounds is None:
        text = untimed
    else:
        text = "{who}: {condition}, for 1 round." if rounds == 1 else "{who}: {condition}, for {rounds} rounds."
    public = text if all(is_open(who) for who in given if not who.hidden) else untimed
    label = ctx.fight.rules.book.conditions[name].label
    ctx.log(text, public=public, quiet=quiet, who=list(given), condition=label, rounds=rounds)


def announce_end(ctx: CommandContext, freed: Iterable[Combatant], name: str, *, quiet: bool = False) -> None:
    label = ctx.fight.rules.book.conditions[name].label
    ctx.log("{who}: no longer {condition}.", quiet=quiet, who=list(freed), condition=label)
